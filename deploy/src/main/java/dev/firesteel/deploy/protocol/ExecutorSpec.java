package dev.firesteel.deploy.protocol;

/** One executor of an application. */
public record ExecutorSpec(
    ProcessId id, Resources resources, String applicationName, String user, LaunchOptions launch)
    implements ProcessSpec {}
