package dev.firesteel.core.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.AccumulatorV2;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AccumulatorsTest {
  /** Its isZero always says yes, which is the usual way to get past the check on copyAndReset. */
  private static final class Names extends AccumulatorV2<String, List<String>> {
    private static final long serialVersionUID = 1L;
    private final List<String> names = new ArrayList<>();

    @Override
    public boolean isZero() {
      return true;
    }

    @Override
    public Names copy() {
      return new Names();
    }

    @Override
    public void reset() {}

    @Override
    public void add(String name) {
      names.add(name);
    }

    @Override
    public void merge(AccumulatorV2<String, List<String>> other) {
      names.addAll(other.value());
    }

    @Override
    public List<String> value() {
      return names;
    }
  }

  private final JavaSparkContext sc =
      new JavaSparkContext("local[2]", "accumulators", new SparkConf(false));
  private final LongAccumulator seen = sc.sc().longAccumulator();
  @TempDir Path folder;

  @AfterEach
  void stop() {
    sc.stop();
  }

  private JavaRDD<Integer> counted(int count, int slices) {
    LongAccumulator counter = seen;
    return sc.parallelize(IntStream.range(0, count).boxed().toList(), slices)
        .map(
            n -> {
              counter.add(1);
              return n;
            });
  }

  /** Starts a job whose one task waits, once it has opened its input, and returns when it does. */
  private JavaFutureAction<Void> stuckOn(JavaRDD<?> input) {
    File started = folder.resolve("started").toFile();
    File release = folder.resolve("release").toFile();
    JavaFutureAction<Void> job =
        input.foreachPartitionAsync(
            records -> {
              started.mkdir();
              await().atMost(Duration.ofMinutes(1)).until(release::exists);
            });
    await().atMost(Duration.ofMinutes(1)).until(started::exists);
    return job;
  }

  private void release() {
    folder.resolve("release").toFile().mkdir();
  }

  @Test
  void countsWhateverIsZeroSaysOnBothSidesOfACache() {
    Names names = new Names();
    sc.sc().register(names);

    sc.parallelize(List.of(1, 2), 2)
        .map(
            n -> {
              names.add("before " + n);
              return n;
            })
        .cache()
        .foreach(n -> names.add("after " + n));

    assertThat(names.value())
        .containsExactlyInAnyOrder("before 1", "before 2", "after 1", "after 2");
  }

  @Test
  void aJobThatSharesAStageReturnsWithItsUpdates() throws Exception {
    JavaRDD<Integer> shared = counted(8, 2).cache().repartition(1);
    JavaFutureAction<Void> first = stuckOn(shared);

    assertThat(shared.count()).isEqualTo(8);
    assertThat(seen.value()).isEqualTo(8);
    release();
    first.get();
    assertThat(seen.value()).isEqualTo(8);
  }

  @Test
  void aJobThatReadsWhatAnUnfinishedTaskCachedReturnsWithItsUpdates() throws Exception {
    JavaRDD<Integer> cached = counted(8, 1).cache();
    JavaFutureAction<Void> first = stuckOn(cached);

    assertThat(cached.count()).isEqualTo(8);
    assertThat(seen.value()).isEqualTo(8);
    release();
    first.get();
    assertThat(seen.value()).isEqualTo(8);
  }

  @Test
  void countsWhatACancelledTaskCached() {
    JavaRDD<Integer> cached = counted(8, 1).cache();
    stuckOn(cached).cancel(true);
    release();

    assertThat(cached.count()).isEqualTo(8);
    assertThat(seen.value()).isEqualTo(8);
  }

  @Test
  void countsACacheAgainOnlyAfterUnpersist() {
    JavaRDD<Integer> cached = counted(8, 2).cache();
    cached.cartesian(cached).count();
    assertThat(seen.value()).isEqualTo(8);

    cached.unpersist(true).cache().count();
    assertThat(seen.value()).isEqualTo(16);
  }

  @Test
  void countsWhatACompletionListenerBeneathACacheAdds() {
    LongAccumulator counter = seen;
    counted(8, 2)
        .mapPartitions(
            records -> {
              TaskContext.get().addTaskCompletionListener(task -> counter.add(100));
              return records;
            })
        .cache()
        .count();

    assertThat(seen.value()).isEqualTo(208);
  }

  @Test
  void aProgramCanWatchAJobWithAShuffle() throws Exception {
    JavaFutureAction<Void> job = stuckOn(counted(8, 2).repartition(1));

    await().atMost(Duration.ofMinutes(1)).until(() -> seen.value() == 8);
    assertThat(job.isDone()).isFalse();
    release();
    job.get();
  }
}
