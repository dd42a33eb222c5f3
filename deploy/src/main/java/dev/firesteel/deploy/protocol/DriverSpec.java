package dev.firesteel.deploy.protocol;

/** One attempt of a cluster-mode driver. */
public record DriverSpec(
    ProcessId id, Resources resources, boolean supervised, DriverDescription description)
    implements ProcessSpec {}
