package dev.firesteel.core.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Iterator;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tasks that do what programs should not, and a driver that has to stay right. */
class UnrulyTasksTest {
  private static volatile JavaSparkContext sc;
  private static volatile CountDownLatch halfway;

  @BeforeEach
  void start() {
    halfway = new CountDownLatch(1);
    sc = new JavaSparkContext("local[2]", "unruly", new SparkConf(false));
  }

  @AfterEach
  void stop() {
    sc.stop();
  }

  private static JavaRDD<Integer> numbers(int count, int slices) {
    return sc.parallelize(IntStream.range(0, count).boxed().toList(), slices);
  }

  private static final class Unspeakable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    @Override
    public String getMessage() {
      throw new StackOverflowError();
    }
  }

  @Test
  void anExceptionThatCannotBeDescribedEndsOnlyItsJob() {
    assertThatThrownBy(
            () ->
                numbers(1, 1)
                    .foreach(
                        n -> {
                          throw new Unspeakable();
                        }))
        .hasMessageContainingAll("Unspeakable", "StackOverflowError");
    assertThat(numbers(4, 2).count()).isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"MEMORY_ONLY", "DISK_ONLY"})
  void aKilledTaskThatSwallowsItsInterruptCachesNothing(String level) throws Exception {
    JavaRDD<Integer> cached =
        numbers(10, 1)
            .mapPartitions(UnrulyTasksTest::untilInterrupted)
            .persist(StorageLevel.fromString(level));
    sc.setInterruptOnCancel(true);
    Future<Long> first = cached.countAsync();
    halfway.await();
    first.cancel(true);

    assertThat(cached.count()).isEqualTo(10);
  }

  /** The first time, it waits after five records, and takes an interrupt for the end. */
  private static Iterator<Integer> untilInterrupted(Iterator<Integer> records) {
    return new Iterator<>() {
      private int given;

      @Override
      public boolean hasNext() {
        try {
          if (given == 5 && halfway.getCount() > 0) {
            halfway.countDown();
            new CountDownLatch(1).await();
          }
          return records.hasNext();
        } catch (InterruptedException swallowed) {
          return false;
        }
      }

      @Override
      public Integer next() {
        given++;
        return records.next();
      }
    };
  }

  @Test
  void jobsInsideTasksRunWhileASlotIsLeftAndFailInsteadOfHanging() {
    assertThat(numbers(1, 1).map(n -> numbers(3, 3).count()).collect()).containsExactly(3L);

    assertThatThrownBy(
            () ->
                numbers(1, 1)
                    .map(n -> numbers(1, 1).map(m -> numbers(3, 3).count()).collect())
                    .collect())
        .hasMessageContaining("Call actions from the driver alone");
  }
}
