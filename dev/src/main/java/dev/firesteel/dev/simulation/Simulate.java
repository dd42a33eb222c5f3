package dev.firesteel.dev.simulation;

import dev.firesteel.dev.simulation.cluster.ClusterSimulation;
import dev.firesteel.dev.simulation.scheduler.SchedulerSimulation;
import java.util.stream.LongStream;

/** Runs both simulations on a range of seeds. Usage: {@code Simulate [COUNT [FIRST_SEED]]}. */
public final class Simulate {
  private Simulate() {}

  public static void main(String[] arguments) {
    long count = arguments.length > 0 ? Long.parseLong(arguments[0]) : 100_000;
    long first = arguments.length > 1 ? Long.parseLong(arguments[1]) : 0;
    LongStream.range(first, first + count)
        .parallel()
        .forEach(
            seed -> {
              SchedulerSimulation.run(seed);
              ClusterSimulation.run(seed);
            });
    System.out.println(count + " seeds passed.");
  }
}
