const TIMEOUT_MS = 10_000;

// Gives the response and its text, or null if the server could not be reached in time.
export async function fetchText(address, options = {}) {
  const timeout = new AbortController();
  // Outside the try, because a mistake in the options is a TypeError too.
  const request = new Request(address, { ...options, signal: timeout.signal });
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(request);
    return { response, text: await response.text() };
  } catch (error) {
    if (error instanceof TypeError || error.name === "AbortError") return null;
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
