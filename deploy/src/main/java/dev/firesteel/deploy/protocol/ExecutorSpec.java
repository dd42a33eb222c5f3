package dev.firesteel.deploy.protocol;

/** All that a Worker needs to launch one executor, but for the secret, which it derives. */
public record ExecutorSpec(ExecutorId id, Resources resources, LaunchOptions launch) {}
