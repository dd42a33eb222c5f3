package dev.firesteel.core.data.serializer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.serializer.Samples.Color;
import dev.firesteel.core.data.serializer.Samples.Holder;
import dev.firesteel.core.data.serializer.Samples.Hooked;
import dev.firesteel.core.data.serializer.Samples.Point;
import example.closures.Report;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function0;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class ClosureSerializerTest {
  private final ClosureSerializer closures =
      new ClosureSerializer(new RecordSerializer(Settings.empty(), getClass()::getClassLoader));

  private <T> Supplier<T> copierOf(T closure) {
    return closures.copier(closures.serialize(closure));
  }

  private static final class Counter implements Function0<Integer> {
    private int calls;

    @Override
    public Integer call() {
      return ++calls;
    }
  }

  private static final class WithScratch implements Serializable {
    private final transient int[] scratch = {};
  }

  @Test
  void sharesWhatIsProvablyImmutable() throws Exception {
    Supplier<List<Function0<String>>> copier =
        copierOf(List.of(Report.capturing(new Holder(Color.GREEN)), "text"::trim, String::new));

    assertThat(copier.get()).isSameAs(copier.get());
    assertThat(copier.get().get(0).call()).isEqualTo("Holder[held=green]");
    assertThat(copier.get().get(1).call()).isEqualTo("text");
    assertThat(copier.get().get(2).call()).isEmpty();
  }

  @Test
  void copiesAnythingElse() {
    for (Object state :
        List.of(
            new int[1],
            new Object[0],
            new ArrayList<>(),
            Arrays.asList(1),
            new Date(),
            new Counter(),
            new WithScratch(),
            new Hooked(1),
            new AtomicLong())) {
      Supplier<Object> copier = copierOf(List.of(new Holder(Report.capturing(state))));

      assertThat(copier.get()).as(state.getClass().getName()).isNotSameAs(copier.get());
    }
  }

  @Test
  void keepsIdentityWithinACopyOfTenThousandSteps() throws Exception {
    Counter counter = new Counter();
    for (Object last : List.of("codecs", new Hooked("fallback"))) {
      List<Function0<?>> steps = new ArrayList<>();
      for (int i = 0; i < 10_000; i++) {
        steps.add(() -> counter.call());
      }
      Supplier<Tuple2<List<Function0<?>>, Object>> copier =
          copierOf(new Tuple2<>(List.copyOf(steps), last));

      for (int copy = 0; copy < 2; copy++) {
        Object calls = null;
        for (Function0<?> step : copier.get()._1()) {
          calls = step.call();
        }
        assertThat(calls).isEqualTo(10_000);
      }
    }
  }

  private static final class Resolving implements Serializable {
    private Object readResolve() {
      return new StringBuilder(Thread.currentThread().getName());
    }
  }

  @Test
  void runsHooksForEachCopyOnTheCallingThread() {
    Object resolving = new Resolving();
    Supplier<List<Object>> copier = copierOf(List.of(resolving, resolving));
    List<Object> copy = copier.get();

    assertThat(copy.get(0))
        .hasToString(Thread.currentThread().getName())
        .isSameAs(copy.get(1))
        .isNotSameAs(copier.get().get(0));
  }

  @Test
  void underKryoOnlyASequenceMayHoldWhatIsNotSerializable() {
    ClosureSerializer beside = new ClosureSerializer(Wire.kryo().serializer);
    List<Point> points = List.of(new Point(1), new Point(2));

    assertThat(beside.copier(beside.serialize(new Holder(RecordSequence.copyOf(points)))).get())
        .isEqualTo(new Holder(points));
    assertThatThrownBy(() -> beside.serialize(new Holder(points)))
        .isInstanceOf(SparkException.class);
  }

  @Test
  void carriesTheJdksOwnLambdas() {
    assertThat(
            copierOf(Map.Entry.<Integer, Integer>comparingByValue())
                .get()
                .compare(Map.entry(1, 9), Map.entry(2, 3)))
        .isPositive();
  }

  @Test
  void namesTheLambdasLineAndThePathToTheCulprit() throws Exception {
    Function0<Long> lambda = new Report().capturingThis();

    assertThatThrownBy(() -> closures.checkSerializable(new Holder(List.of(lambda))))
        .isInstanceOf(SparkException.class)
        .hasCauseExactlyInstanceOf(NotSerializableException.class)
        .hasMessageStartingWith(
            "Task not serializable: the lambda at Report.java:"
                + lambda.call()
                + " captures `this`, an example.closures.Report, whose field `pool` is a ")
        .hasMessageContainingAll(
            "which holds an example.closures.Report$Connection, which is not Serializable",
            "mapPartitions");
  }

  @Test
  void namesTheCallersLineWhenThereIsNoLambda() {
    assertThatThrownBy(() -> new Report().handOver(closures::serialize))
        .hasMessageMatching(
            "Task not serializable: the code at Report.java:\\d+ uses an example.closures.Report, .*");
  }

  @Test
  void saysThatAContextStaysOnTheDriver() {
    try (JavaSparkContext context = new JavaSparkContext("local", "advice")) {
      assertThatThrownBy(() -> closures.serialize(Report.capturing(context)))
          .hasMessageContaining("works only on the driver");
    }
  }

  @Test
  void advisesACastForALambdaThatIsNotSerializable() {
    assertThatThrownBy(
            () ->
                closures.serialize(
                    Report.capturing(Comparator.<Integer, Integer>comparing(i -> -i))))
        .hasMessageContaining("& Serializable");
  }

  @Test
  void carriesAnExceptionAsItself() {
    Throwable original = new IllegalStateException("outer", new NumberFormatException("inner"));

    Throwable copy = closures.deserializeThrowable(closures.serializeThrowable(original));

    assertThat(copy)
        .isInstanceOf(IllegalStateException.class)
        .hasMessage("outer")
        .hasCause(new NumberFormatException("inner"));
    assertThat(copy.getStackTrace()).isEqualTo(original.getStackTrace());
  }

  private static final class Stuck extends RuntimeException {
    final Object lock = new Object();

    Stuck(String message) {
      super(message);
    }
  }

  @Test
  void standsInForAnExceptionThatCannotTravel() {
    Stuck original = new Stuck("outer");
    original.initCause(new IOException("inner", original));

    Throwable copy = closures.deserializeThrowable(closures.serializeThrowable(original));

    assertThat(copy).hasToString(original.toString());
    assertThat(copy.getCause()).hasToString("java.io.IOException: inner");
    assertThat(copy.getStackTrace()).isEqualTo(original.getStackTrace());
    assertThat(closures.deserializeThrowable(new byte[] {0})).hasMessageContaining("unreadable");
  }
}
