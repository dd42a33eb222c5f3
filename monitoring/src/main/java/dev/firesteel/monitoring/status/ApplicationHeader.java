package dev.firesteel.monitoring.status;

import java.util.List;
import java.util.Map;

/**
 * What tells one run of an application from the others.
 *
 * @param attemptId "" unless a cluster manager may restart its driver
 * @param driverResources the addresses of the driver's custom resources
 */
public record ApplicationHeader(
    String id,
    String attemptId,
    String name,
    long startTime,
    Map<String, List<String>> driverResources,
    Environment environment) {}
