package dev.firesteel.core.plan.operations;

import dev.firesteel.core.data.task.TaskScope;
import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Layout;
import dev.firesteel.core.plan.lineage.Lineage;
import dev.firesteel.core.plan.lineage.Operator;
import dev.firesteel.core.plan.lineage.Part;
import java.math.BigInteger;
import java.util.Iterator;
import java.util.List;

/** Evenly spaced whole numbers, which tasks make for themselves. */
public final class Ranges {
  private Ranges() {}

  /** From {@code start} up to, or down to, but not including {@code end}. */
  public static Dataset<Object> between(
      Lineage lineage, long start, long end, long step, int slices) {
    if (step == 0) {
      throw new IllegalArgumentException("requirement failed: step cannot be 0");
    }
    BigInteger distance = BigInteger.valueOf(end).subtract(BigInteger.valueOf(start));
    BigInteger count =
        distance.signum() == Long.signum(step)
            ? distance
                .abs()
                .subtract(BigInteger.ONE)
                .divide(BigInteger.valueOf(step).abs())
                .add(BigInteger.ONE)
            : BigInteger.ZERO;
    return ofLongs(lineage, start, step, count, slices);
  }

  public static Dataset<Object> ofLongs(
      Lineage lineage, long start, long step, BigInteger count, int slices) {
    return sliced(lineage, start, count, slices, new Counting(step, false));
  }

  public static Dataset<Object> ofInts(
      Lineage lineage, int start, int step, int count, int slices) {
    return sliced(lineage, start, BigInteger.valueOf(count), slices, new Counting(step, true));
  }

  /** A long may overflow on the way, but wraps around to the right number. */
  private static Dataset<Object> sliced(
      Lineage lineage, long start, BigInteger count, int slices, Counting counting) {
    if (slices < 1) {
      throw Partitioning.tooFewPartitions(slices);
    }
    Layout layout =
        none ->
            Layout.computed(
                slices,
                slice -> {
                  long from = position(count, slice, slices);
                  return Part.carrying(
                      List.of(
                          start + from * counting.step, position(count, slice + 1, slices) - from));
                });
    return lineage.derive(List.of(), layout, null, counting);
  }

  private static long position(BigInteger count, int slice, int slices) {
    return count.multiply(BigInteger.valueOf(slice)).divide(BigInteger.valueOf(slices)).longValue();
  }

  /** Its data is the first number, and how many there are. */
  private record Counting(long step, boolean ints) implements Operator<Object> {
    @Override
    public Iterator<Object> compute(Computation computation) {
      List<Long> slice = computation.data();
      TaskScope task = computation.task();
      return new Iterator<>() {
        private long next = slice.get(0);
        private long left = slice.get(1);

        @Override
        public boolean hasNext() {
          return left != 0;
        }

        @Override
        public Object next() {
          Iterators.requireNext(this);
          task.throwIfKilled();
          long number = next;
          next += step;
          left--;
          return ints ? (Object) (int) number : (Object) number;
        }
      };
    }
  }
}
