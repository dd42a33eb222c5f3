package org.apache.spark.rdd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.reflect.ClassTag;

/** The Scala programs in {@code dev/conformance} cover the rest. */
class SubclassTest {
  private final JavaSparkContext context = new JavaSparkContext("local[2]", "subclasses");
  private final RDD<Integer> numbers = context.parallelize(List.of(1, 2, 3, 4), 2).rdd();

  /** Reads the RDD that it holds, which need not be the one that it declares. */
  private static final class PlusOne extends RDD<Integer> {
    private static final long serialVersionUID = 1L;
    private final RDD<Integer> held;

    PlusOne(RDD<Integer> declared, RDD<Integer> held) {
      super(declared, ClassTag.apply(Integer.class));
      this.held = held;
    }

    @Override
    public Partition[] getPartitions() {
      return firstParent(null).partitions();
    }

    @Override
    public Iterator<Integer> compute(Partition split, TaskContext task) {
      return held.iterator(split, task).map(number -> number + 1);
    }
  }

  @AfterEach
  void stop() {
    context.stop();
  }

  @Test
  void aLongChainThatHoldsItsParentsRunsPastCheckpoints() {
    RDD<Integer> last = numbers;
    for (int length = 1; length <= 3_000; length++) {
      last = new PlusOne(last, last);
      if (length % 1_000 == 0) {
        last.localCheckpoint().count();
      }
    }

    assertThat(new PlusOne(last, last).toJavaRDD().collect())
        .containsExactly(3_002, 3_003, 3_004, 3_005);
  }

  @Test
  void readingAnUndeclaredParentNamesTheCure() {
    RDD<Integer> other = context.parallelize(List.of(5, 6), 2).rdd();

    assertThatThrownBy(new PlusOne(numbers, other)::count)
        .hasMessageContaining("getDependencies must give a NarrowDependency");
  }

  @Test
  void aShuffleDependencyOfItsOwnIsRefused() {
    RDD<?> shuffled =
        numbers
            .toJavaRDD()
            .mapToPair(n -> new Tuple2<>(n, n))
            .partitionBy(new HashPartitioner(2))
            .rdd();
    RDD<Integer> wide =
        new RDD<>(context.sc(), shuffled.dependencies(), ClassTag.apply(Integer.class)) {
          @Override
          public Partition[] getPartitions() {
            return shuffled.partitions();
          }

          @Override
          public Iterator<Integer> compute(Partition split, TaskContext task) {
            throw new AssertionError("never computed");
          }
        };

    assertThatThrownBy(wide::count).hasMessageContaining("only narrow dependencies");
  }
}
