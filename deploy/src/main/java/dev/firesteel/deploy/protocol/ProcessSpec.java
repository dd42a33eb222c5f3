package dev.firesteel.deploy.protocol;

/** All that a Worker needs to launch one JVM, but for the secret, which it has or derives. */
public sealed interface ProcessSpec permits ExecutorSpec, DriverSpec {
  ProcessId id();

  Resources resources();
}
