package dev.firesteel.dev;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/**
 * Seeded random pipelines give the same partitions, in the same order, whatever the memory budget
 * and whichever tasks and executors are lost. The answer to match is one thread's with ample
 * memory.
 */
class SameAnswerTest {
  private static final int ROWS = 6000;

  @TempDir Path scratch;

  /** Hashed by user, equal by user and page, and ordered by user and time. */
  record Visit(int user, int page, int time) implements Comparable<Visit>, Serializable {
    @Override
    public boolean equals(Object other) {
      return other instanceof Visit that && that.user == user && that.page == page;
    }

    @Override
    public int hashCode() {
      return user;
    }

    @Override
    public int compareTo(Visit other) {
      return Comparator.comparingInt(Visit::user)
          .thenComparingInt(Visit::time)
          .compare(this, other);
    }
  }

  /** A value that a pipeline may change in place. */
  static final class Cell implements Serializable {
    double number;
    Map<DayOfWeek, Integer> byDay = new HashMap<>();

    Cell(double number) {
      this.number = number;
      EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.WEDNESDAY).forEach(day -> byDay.put(day, 1));
    }
  }

  private static final List<Function<Integer, Object>> KEYS =
      List.of(
          n -> (long) n * 31 % 2500,
          n -> n % 3 == 0 ? null : "key " + n % 1700,
          n -> new Tuple2<>(DayOfWeek.of(1 + n % 7), n % 300),
          n -> new Visit(n % 40, n / 40 % 30, n),
          n -> n % 2 == 0 ? (Object) (n % 900) : (Object) (double) (n % 900),
          n -> n % 5 == 0 ? n % 100 : n);

  private interface Step {
    JavaPairRDD<Object, Double> apply(JavaPairRDD<Object, Double> rows, Random random);
  }

  private static final List<Step> STEPS =
      List.of(
          (rows, random) -> rekey(rows, random),
          (rows, random) -> rows.reduceByKey(Double::sum, 1 + random.nextInt(3)),
          (rows, random) -> rows.aggregateByKey(1.0, (sum, n) -> sum / 2 + n, (a, b) -> a - b / 3),
          (rows, random) -> rows.groupByKey().mapValues(SameAnswerTest::weighted),
          (rows, random) -> ranked(rows),
          (rows, random) -> rows.distinct(2),
          (rows, random) -> rows.join(sums(rows, random)).mapValues(row -> row._1() - row._2()),
          (rows, random) -> drawnFromStock(rows),
          (rows, random) ->
              rows.leftOuterJoin(sums(rows, random)).mapValues(row -> row._1() + row._2().or(0.5)),
          (rows, random) -> rows.subtractByKey(rows.sample(false, 0.1, random.nextLong())),
          (rows, random) -> rows.keys().zip(rows.values()),
          (rows, random) -> numbered(rows.zipWithIndex()),
          (rows, random) -> numbered(rows.zipWithUniqueId()),
          (rows, random) -> rows.sample(random.nextBoolean(), 0.8, random.nextLong()),
          (rows, random) ->
              rows.map(row -> row)
                  .randomSplit(new double[] {1, 4}, random.nextLong())[1]
                  .mapToPair(row -> row),
          (rows, random) -> rows.repartition(1 + random.nextInt(3)),
          (rows, random) -> rows.union(rekey(rows, random)).coalesce(2),
          (rows, random) ->
              rows.map(row -> row)
                  .sortBy(row -> row._2().longValue() % 50, true, 2)
                  .mapToPair(row -> row),
          (rows, random) -> rows.mapValues(n -> n).cache(),
          (rows, random) -> rows.mapValues(n -> n).persist(StorageLevel.MEMORY_AND_DISK_SER()));

  private static JavaPairRDD<Object, Double> rekey(
      JavaPairRDD<Object, Double> rows, Random random) {
    Function<Integer, Object> key = KEYS.get(random.nextInt(KEYS.size()));
    return rows.mapToPair(row -> new Tuple2<>(key.call(row._2().hashCode() >>> 8), row._2()));
  }

  private static JavaPairRDD<Object, Double> sums(JavaPairRDD<Object, Double> rows, Random random) {
    return rows.sample(false, 0.9, random.nextLong()).reduceByKey(Double::sum);
  }

  private static double weighted(Iterable<Double> values) {
    double total = 0;
    for (double value : values) {
      total = total * 0.9 + value;
    }
    return total;
  }

  /** Changes a group's values in one pass, and reads them in another. */
  private static JavaPairRDD<Object, Double> ranked(JavaPairRDD<Object, Double> rows) {
    return rows.mapToPair(
            row -> new Tuple2<Object, Cell>(row._2().hashCode() & 15, new Cell(row._2())))
        .groupByKey(2)
        .flatMapValues(
            cells -> {
              int rank = 0;
              for (Cell cell : cells) {
                cell.number += rank++;
              }
              return cells.iterator();
            })
        .mapValues(cell -> cell.number);
  }

  /** Each left row changes the right value that the next one meets. */
  private static JavaPairRDD<Object, Double> drawnFromStock(JavaPairRDD<Object, Double> rows) {
    return rows.join(rows.reduceByKey(Double::sum).mapValues(Cell::new))
        .mapValues(row -> row._2().number -= row._1());
  }

  private static JavaPairRDD<Object, Double> numbered(
      JavaPairRDD<Tuple2<Object, Double>, Long> rows) {
    return rows.mapToPair(row -> new Tuple2<>(row._1()._1(), row._1()._2() + row._2()));
  }

  /** Ends a task, or its executor, the first time that a partition has got some way. */
  private record Loss(String marker, boolean wholeExecutor) implements Serializable {
    static final Loss NONE = new Loss(null, false);

    void strike(int partition) throws IOException {
      if (marker != null
          && TaskContext.getPartitionId() == partition
          && new File(marker).createNewFile()) {
        if (wholeExecutor) {
          Runtime.getRuntime().halt(9);
        }
        throw new IOException("An injected failure");
      }
    }
  }

  private record Answer(List<String> partitions, long rowsRead, long rowsSeen) {}

  private static Answer run(JavaSparkContext context, long seed, Loss loss) {
    Random random = new Random(seed);
    LongAccumulator rowsRead = context.sc().longAccumulator();
    Function<Integer, Object> key = KEYS.get(random.nextInt(KEYS.size()));
    JavaPairRDD<Object, Double> rows =
        context
            .parallelize(IntStream.range(0, ROWS).boxed().toList(), 3)
            .mapToPair(n -> new Tuple2<>(key.call(n), Math.sqrt(n)));
    for (int steps = 2 + random.nextInt(4); steps > 0; steps--) {
      rows = STEPS.get(random.nextInt(STEPS.size())).apply(rows, random);
    }
    JavaPairRDD<Object, Double> last =
        rows.filter(
                row -> {
                  rowsRead.add(1);
                  return true;
                })
            .partitionBy(new HashPartitioner(4));
    if (random.nextBoolean()) {
      last.cache();
    }
    // With outside effects, output that is made again and differs fails the job.
    LongAccumulator rowsSeen = context.sc().longAccumulator();
    int doomed = 2 + random.nextInt(2);
    last.foreachPartition(
        partition -> {
          partition.forEachRemaining(row -> rowsSeen.add(1));
          loss.strike(doomed);
        });
    long read = rowsRead.value();
    Answer answer = new Answer(last.glom().map(Object::toString).collect(), read, rowsSeen.value());
    context.getPersistentRDDs().values().forEach(JavaRDD::unpersist);
    return answer;
  }

  private void compare(int seeds, String master, String memoryFraction, boolean executorsDie) {
    SparkConf conf =
        new SparkConf()
            .set("spark.memory.fraction", memoryFraction)
            .set("spark.executor.memory", "256m")
            .set("spark.firesteel.classData.enabled", "false");
    try (JavaSparkContext plain = new JavaSparkContext("local", "plain");
        JavaSparkContext pressed = new JavaSparkContext(master, "pressed", conf)) {
      for (long seed = 0; seed < seeds; seed++) {
        Answer expected = run(plain, seed, Loss.NONE);
        Answer actual =
            run(pressed, seed, new Loss(scratch.resolve("lost" + seed).toString(), executorsDie));
        assertThat(actual.equals(expected)).as("seed %d gives the same answer", seed).isTrue();
        assertThat(actual.rowsSeen()).as("seed %d", seed).isEqualTo(actual.rowsRead());
        assertThat(scratch.resolve("lost" + seed)).exists();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.001", "0.002"})
  void whenMemoryIsShortAndTasksFail(String memoryFraction) {
    compare(25, "local[2,4]", memoryFraction, false);
  }

  @Test
  @Tag("slow")
  void whenExecutorsDie() {
    compare(15, "local-cluster[2,1,256]", "0.004", true);
  }

  @Test
  void keysThatShareAHashAreToldApartByEqualsAlone() {
    try (JavaSparkContext context = new JavaSparkContext("local[2]", "visits")) {
      Map<Visit, Long> counts =
          context
              .parallelize(IntStream.range(0, 1000).boxed().toList(), 2)
              .map(n -> new Visit(1, n % 100, n))
              .countByValue();
      assertThat(counts).hasSize(100);
      assertThat(IntStream.range(0, 100).mapToObj(page -> counts.get(new Visit(1, page, -page))))
          .containsOnly(10L);
    }
  }
}
