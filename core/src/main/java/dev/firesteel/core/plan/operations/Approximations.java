package dev.firesteel.core.plan.operations;

import dev.firesteel.core.plan.lineage.AsyncAction;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Job;
import dev.firesteel.core.plan.lineage.ResultFold;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import scala.Tuple2;

/**
 * Actions that answer when their time is up, from the partitions that have finished. The job runs
 * on.
 */
public final class Approximations {
  public static final double USUAL_CONFIDENCE = 0.95;

  /** The key of a tally of all records. */
  private static final int ALL = 0;

  private Approximations() {}

  public static PartialResult<BoundedDouble> count(
      Dataset<?> input, long timeoutMillis, double confidence) {
    Dataset<Tuple2<Integer, PartialEstimate>> tallies =
        Folds.partitionSizes(input)
            .map(count -> new Tuple2<>(ALL, PartialEstimate.ofCount(count)), false);
    return run(
        tallies, timeoutMillis, confidence, (all, progress) -> only(all).totalCount(progress));
  }

  public static PartialResult<BoundedDouble> sum(
      Dataset<Double> numbers, long timeoutMillis, double confidence) {
    return run(
        tally(numbers), timeoutMillis, confidence, (all, progress) -> only(all).total(progress));
  }

  public static PartialResult<BoundedDouble> mean(
      Dataset<Double> numbers, long timeoutMillis, double confidence) {
    return run(
        tally(numbers), timeoutMillis, confidence, (all, progress) -> only(all).mean(progress));
  }

  public static <T> PartialResult<Map<T, BoundedDouble>> countByValue(
      Dataset<T> input, long timeoutMillis, double confidence) {
    Dataset<Tuple2<T, Long>> counts =
        Aggregations.reduceWithinPartitions(
            input.map(record -> new Tuple2<>(record, 1L), false), Long::sum);
    return run(
        ElementSteps.mapValues(counts, PartialEstimate::ofCount),
        timeoutMillis,
        confidence,
        (tallies, progress) -> {
          Map<T, BoundedDouble> estimates = new HashMap<>();
          tallies
              .toMap()
              .forEach((value, tally) -> estimates.put(value, tally.totalCount(progress)));
          return estimates;
        });
  }

  private static Dataset<Tuple2<Integer, PartialEstimate>> tally(Dataset<Double> input) {
    return input.mapPartitions(
        (numbers, computation) -> {
          long count = 0;
          double sum = 0;
          double squares = 0;
          for (; numbers.hasNext(); count++) {
            double number = numbers.next();
            sum += number;
            squares += number * number;
          }
          return Iterators.of(new Tuple2<>(ALL, PartialEstimate.ofPartition(count, sum, squares)));
        },
        false);
  }

  private static PartialEstimate only(KeyMap<Integer, PartialEstimate> tallies) {
    return Objects.requireNonNullElse(tallies.get(ALL), PartialEstimate.EMPTY);
  }

  private static <K, R> PartialResult<R> run(
      Dataset<Tuple2<K, PartialEstimate>> tallies,
      long timeoutMillis,
      double confidence,
      BiFunction<KeyMap<K, PartialEstimate>, PartialEstimate.Progress, R> estimate) {
    if (!(confidence >= 0 && confidence <= 1)) {
      throw new IllegalArgumentException("Confidence must be from 0 to 1, but got " + confidence);
    }
    Estimation<K, R> estimation = new Estimation<>(tallies.numPartitions(), confidence, estimate);
    Job<Tuple2<K, PartialEstimate>, R> job = Job.of(tallies, estimation::restart);
    AsyncAction<R> action = tallies.lineage().jobs().start(() -> tallies.lineage().jobs().run(job));
    Supplier<R> finalValue = () -> await(action::get);
    return await(
        () -> {
          try {
            return new PartialResult<>(
                action.get(timeoutMillis, TimeUnit.MILLISECONDS), true, finalValue);
          } catch (TimeoutException e) {
            return new PartialResult<>(estimation.finish(), false, finalValue);
          }
        });
  }

  /** Throws a job's failure as any other action does. */
  private static <R> R await(Callable<R> waiting) {
    try {
      return waiting.call();
    } catch (ExecutionException e) {
      throw ExceptionUtils.asRuntimeException(Objects.requireNonNullElse(e.getCause(), e));
    } catch (Exception e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  /** A fold whose result can be asked for at any time, from any thread. */
  private static final class Estimation<K, R> implements ResultFold<Tuple2<K, PartialEstimate>, R> {
    private final int partitions;
    private final double confidence;
    private final BiFunction<KeyMap<K, PartialEstimate>, PartialEstimate.Progress, R> estimate;
    private KeyMap<K, PartialEstimate> tallies = new KeyMap<>();
    private int finished;

    Estimation(
        int partitions,
        double confidence,
        BiFunction<KeyMap<K, PartialEstimate>, PartialEstimate.Progress, R> estimate) {
      this.partitions = partitions;
      this.confidence = confidence;
      this.estimate = estimate;
    }

    synchronized Estimation<K, R> restart() {
      tallies = new KeyMap<>();
      finished = 0;
      return this;
    }

    @Override
    public synchronized void add(int index, List<Tuple2<K, PartialEstimate>> partition)
        throws Exception {
      for (Tuple2<K, PartialEstimate> entry : partition) {
        tallies.fold(entry._1(), entry._2(), PartialEstimate::plus);
      }
      finished++;
    }

    @Override
    public synchronized R finish() {
      return estimate.apply(
          tallies, new PartialEstimate.Progress(finished, partitions, confidence));
    }

    @Override
    public boolean needsOrder() {
      return false;
    }
  }
}
