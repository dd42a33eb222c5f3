package dev.firesteel.dev.simulation.cluster;

import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;

/** The simulation's time and chance, and a network that misbehaves until it is calmed. */
final class World {
  private static final int LONGEST_DELAY_MILLIS = 12_000;

  private record Step(long time, long order, Runnable action) implements Comparable<Step> {
    @Override
    public int compareTo(Step other) {
      return time != other.time ? Long.compare(time, other.time) : Long.compare(order, other.order);
    }
  }

  private final SplittableRandom random;
  private final Queue<Step> steps = new PriorityQueue<>();
  private final int lostPercent;
  private final int latePercent;
  private final int repeatedPercent;
  private long now;
  private long stepsMade;
  private boolean calm;
  private int losses;

  World(long seed) {
    random = new SplittableRandom(seed);
    lostPercent = between(0, 30);
    latePercent = between(0, 30);
    repeatedPercent = between(0, 30);
  }

  long now() {
    return now;
  }

  void after(long millis, Runnable action) {
    steps.add(new Step(now + millis, stepsMade++, action));
  }

  /** Runs the steps of the next {@code millis}. */
  void run(long millis) {
    long end = now + millis;
    for (Step step = steps.peek(); step != null && step.time <= end; step = steps.peek()) {
      now = steps.remove().time;
      step.action.run();
    }
    now = end;
  }

  void transmit(Runnable arrival) {
    if (!mishap(lostPercent)) {
      after(between(1, mishap(latePercent) ? LONGEST_DELAY_MILLIS : 20), arrival);
      if (mishap(repeatedPercent)) {
        after(between(1, LONGEST_DELAY_MILLIS), arrival);
      }
    }
  }

  /** A process was killed, or an application has failed or lost an executor. */
  void noteLoss() {
    losses++;
  }

  int losses() {
    return losses;
  }

  void calm() {
    calm = true;
  }

  /** A chance of something going wrong. */
  boolean mishap(int percent) {
    return !calm && random.nextInt(100) < percent;
  }

  boolean coin() {
    return random.nextBoolean();
  }

  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
