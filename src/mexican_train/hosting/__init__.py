"""The server as host: the logs in memory, the scheduler and the pools of workers. It knows no feature."""
