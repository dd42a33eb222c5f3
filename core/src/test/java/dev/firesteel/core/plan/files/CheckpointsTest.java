package dev.firesteel.core.plan.files;

import static dev.firesteel.core.plan.files.Contexts.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

class CheckpointsTest {
  @TempDir Path folder;
  private JavaSparkContext context;
  private LongAccumulator computed;

  /** Not Serializable. */
  static final class Plain implements Comparable<Plain> {
    int value;

    @Override
    public int compareTo(Plain other) {
      return Integer.compare(value, other.value);
    }
  }

  @BeforeEach
  void start() {
    restart();
  }

  @AfterEach
  void stop() {
    context.stop();
  }

  @Test
  void aJobBeyondAShuffleCheckpointsEveryMarkedAncestorOnce() {
    JavaRDD<Integer> first = counted(10);
    JavaRDD<Integer> second = first.map(n -> n % 3);
    JavaRDD<Integer> unrelated = counted(10);
    first.count();
    List.of(second, first, unrelated).forEach(JavaRDD::checkpoint);
    assertThat(first.isCheckpointed()).isFalse();

    assertThat(second.distinct().count()).isEqualTo(3);

    assertThat(List.of(first, second, unrelated))
        .map(JavaRDD::isCheckpointed)
        .containsExactly(true, true, false);
    assertThat(first.getCheckpointFile().get()).startsWith(context.getCheckpointDir().get());
    assertThat(first.collect()).isEqualTo(range(10));
    assertThat(computed.value()).as("two actions and one checkpoint").isEqualTo(30);
  }

  @Test
  void aLaterContextReadsItWithItsPartitioner() {
    JavaPairRDD<Integer, Integer> pairs =
        counted(20).keyBy(n -> n).partitionBy(new HashPartitioner(3));
    String path = checkpoint(JavaPairRDD.toRDD(pairs).toJavaRDD());
    List<Tuple2<Integer, Integer>> expected = pairs.collect();

    restart();
    JavaRDD<Tuple2<Integer, Integer>> read = context.checkpointFile(path);

    assertThat(read.collect()).isEqualTo(expected);
    assertThat(read.partitioner().get()).isEqualTo(new HashPartitioner(3));
    assertThatThrownBy(() -> context.checkpointFile(folder.toString()))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("no complete Firesteel checkpoint");
  }

  @Test
  void holdsClassesThatOnlyKryoCarries() {
    restart("spark.serializer", "org.apache.spark.serializer.KryoSerializer");
    JavaPairRDD<Plain, Integer> sorted = counted(9).keyBy(CheckpointsTest::plain).sortByKey();
    String path = checkpoint(JavaPairRDD.toRDD(sorted).toJavaRDD());
    JavaRDD<Tuple2<Plain, Integer>> read = context.checkpointFile(path);

    assertThat(read.map(pair -> pair._1().value).collect()).isEqualTo(range(9));
    assertThat(read.partitioner().get().getPartition(plain(8))).isEqualTo(1);
    restart();
    assertThatThrownBy(() -> context.checkpointFile(path).count()).hasMessageContaining("Kryo");
    restart("spark.kryo.classesToRegister", Plain.class.getName());
    assertThatThrownBy(() -> context.checkpointFile(path))
        .hasMessageContaining("other Kryo registrations");
  }

  @Test
  void aRequestThatFailsLeavesNothingAndIsTriedAgain() {
    JavaRDD<Plain> plain = counted(4).map(CheckpointsTest::plain);
    plain.checkpoint();

    for (int job = 0; job < 2; job++) {
      assertThatThrownBy(plain::count).hasMessageContainingAll("cannot be checkpointed", "Plain");
    }
    assertThat(plain.isCheckpointed()).isFalse();
    assertThat(local(context.getCheckpointDir().get())).isEmptyDirectory();
  }

  @Test
  void damageIsNeverIgnored() throws IOException {
    restart("spark.files.ignoreCorruptFiles", "true", "spark.files.ignoreMissingFiles", "true");
    JavaRDD<Integer> numbers = counted(100);
    Path part = local(checkpoint(numbers)).resolve("part-00001");
    byte[] bytes = Files.readAllBytes(part);
    bytes[30] ^= 1;

    Files.write(part, bytes);
    assertThatThrownBy(numbers::count).hasMessageContainingAll("part-00001", "checksum");
    Files.delete(part);
    assertThatThrownBy(numbers::count).hasMessageContaining("part-00001");
  }

  @Test
  void jobsOnSeveralThreadsWriteItOnceAndAllSeeItDone() throws Exception {
    JavaRDD<Integer> numbers = counted(10);
    numbers.checkpoint();
    Callable<Boolean> job = () -> numbers.count() == 10 && numbers.isCheckpointed();
    ExecutorService threads = Executors.newCachedThreadPool();

    for (Future<Boolean> done : threads.invokeAll(Collections.nCopies(6, job))) {
      assertThat(done.get()).isTrue();
    }
    threads.shutdown();
    assertThat(local(context.getCheckpointDir().get()).toFile().list()).hasSize(1);
  }

  @Test
  void aLocalCheckpointFillsTheCacheAndCutsTheLineage() {
    JavaRDD<Integer> numbers = counted(10).cache();
    numbers.rdd().localCheckpoint();
    assertThat(numbers.getStorageLevel()).isEqualTo(StorageLevel.MEMORY_AND_DISK());
    numbers.persist(StorageLevel.MEMORY_ONLY_SER());
    assertThat(numbers.getStorageLevel()).isEqualTo(StorageLevel.MEMORY_AND_DISK_SER());

    numbers.first();
    assertThat(numbers.isCheckpointed()).isTrue();
    assertThat(numbers.getCheckpointFile().isPresent()).isFalse();
    assertThat(computed.value()).isEqualTo(10);
    assertThat(numbers.count()).isEqualTo(10);
    assertThat(computed.value()).isEqualTo(10);

    assertThat(numbers.toDebugString()).hasLineCount(1);
    assertThatThrownBy(() -> numbers.unpersist(true).collect())
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("Checkpoint block");
  }

  @Test
  void needsAFolder() {
    try (JavaSparkContext bare = Contexts.start()) {
      assertThatThrownBy(() -> bare.parallelize(range(1)).checkpoint())
          .isInstanceOf(SparkException.class)
          .hasMessageContaining("setCheckpointDir");
    }
  }

  private void restart(String... keysAndValues) {
    if (context != null) {
      context.stop();
    }
    String[] settings = Arrays.copyOf(keysAndValues, keysAndValues.length + 2);
    settings[keysAndValues.length] = "spark.checkpoint.dir";
    settings[keysAndValues.length + 1] = folder.toString();
    context = Contexts.start(settings);
    computed = context.sc().longAccumulator();
  }

  private JavaRDD<Integer> counted(int size) {
    LongAccumulator counter = computed;
    return context
        .parallelize(range(size), 2)
        .map(
            n -> {
              counter.add(1);
              return n;
            });
  }

  private static String checkpoint(JavaRDD<?> records) {
    records.checkpoint();
    records.count();
    return records.getCheckpointFile().get();
  }

  private static Plain plain(int value) {
    Plain plain = new Plain();
    plain.value = value;
    return plain;
  }

  private static Path local(String path) {
    return Path.of(path.substring("file:".length()));
  }
}
