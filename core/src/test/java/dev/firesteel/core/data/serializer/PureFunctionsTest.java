package dev.firesteel.core.data.serializer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.api.java.function.Function2;
import org.junit.jupiter.api.Test;
import scala.runtime.AbstractFunction2;

class PureFunctionsTest {
  private static long calls;
  private final PureFunctions functions = new PureFunctions();

  private interface Fold extends Function2<Long, Long, Long> {}

  private static class Larger implements Fold {
    @Override
    public Long call(Long left, Long right) {
      return left > right ? left : right;
    }
  }

  private static class Counting extends Larger {
    @Override
    public Long call(Long left, Long right) {
      calls++;
      return left;
    }
  }

  private static class Inheriting extends Counting {
    public long call(long unrelated) {
      return unrelated;
    }
  }

  private static final class ScalaFold extends AbstractFunction2<Long, Long, Long> {
    @Override
    public Long apply(Long left, Long right) {
      return left + calls;
    }

    public Long call(Long left, Long right) {
      return left;
    }
  }

  private record Wrapped(Object function) implements PureFunctions.Adapter {}

  private static long twice(long number) {
    return 2 * number;
  }

  private static long counted(long number) {
    return number + calls++;
  }

  private static synchronized long locked(long number) {
    return number;
  }

  @Test
  void arithmeticIsPure() {
    long captured = System.nanoTime();
    List<Fold> folds =
        List.of(
            Long::sum,
            Math::max,
            (a, b) -> a + b,
            (a, b) -> a,
            (a, b) -> (long) (a * 1.5f / 7.0) + 100 * b + 1000 + 1_000_000_000_000L,
            (a, b) -> Math.min(a ^ captured, twice(b)),
            new Larger());

    assertThat(folds).allMatch(functions::isPure);
    assertThat(functions.isPure(new Wrapped(folds.get(0)))).isTrue();
  }

  @Test
  void whatTouchesStateOrMayThrowIsNot() {
    long[] array = {0};
    AtomicLong shared = new AtomicLong();
    Larger overridden = new Counting();
    List<Fold> folds =
        List.of(
            (a, b) -> a + calls,
            (a, b) -> a + array[0],
            (a, b) -> array[0] = a,
            (a, b) -> a + shared.get(),
            (a, b) -> a + counted(b),
            (a, b) -> a + locked(b),
            (a, b) -> a / b,
            (a, b) -> a + (long) Math.random(),
            (a, b) -> Long.valueOf(a + "" + b),
            (a, b) -> {
              throw new IllegalStateException();
            },
            Math::addExact,
            overridden::call,
            overridden,
            new Inheriting());

    assertThat(folds).noneMatch(functions::isPure);
    assertThat(functions.isPure(new Wrapped(folds.get(0)))).isFalse();
    assertThat(functions.isPure(new ScalaFold())).isFalse();
  }
}
