package dev.firesteel.deploy.protocol;

import java.util.Optional;

/**
 * What an application asks of the cluster.
 *
 * @param smallestExecutor what each executor gets
 * @param takesFreeCores whether it runs one executor on each Worker, which takes further multiples
 *     of those cores while they are free, and not as many executors as fit
 * @param maxCores the limit on all its executors' cores together
 */
public record ApplicationDescription(
    String name,
    String user,
    Demand smallestExecutor,
    boolean takesFreeCores,
    Optional<Integer> maxCores,
    LaunchOptions launch) {}
