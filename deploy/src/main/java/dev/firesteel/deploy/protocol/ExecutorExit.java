package dev.firesteel.deploy.protocol;

/** An executor's process has ended by itself, or could not be started. */
public record ExecutorExit(ExecutorId id, String reason) {}
