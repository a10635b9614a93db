"""Plays at several tables while killing the servers, and then checks that nothing came of it."""
