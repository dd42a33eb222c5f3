package dev.firesteel.yarn.master;

/**
 * Why an executor's container ended.
 *
 * @param isFailure false if the cluster took it away, which is no fault of its tasks
 */
record ContainerExit(String reason, boolean isFailure) {}
