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
    Resources smallestExecutor,
    boolean takesFreeCores,
    Optional<Integer> maxCores,
    LaunchOptions launch) {
  public ApplicationDescription {
    // There would be room for any number of them, and the Master serves other applications too.
    if (!smallestExecutor.covers(new Resources(1, 1))) {
      throw new IllegalArgumentException("No executor can run with " + smallestExecutor + ".");
    }
  }
}
