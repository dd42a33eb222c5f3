package dev.firesteel.core.data.serializer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.core.serializer.ReleasedRecords;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

class ReleasedCheckpointTest {
  @ParameterizedTest
  @ValueSource(strings = {"java", "kryo", "kryo-registered"})
  void opensWhatTheFirstReleaseWrote(String kind) throws Exception {

    requireWhole(kind);
  }

  /** The release wrote "kryo-opened" with these flags, and the others with none. */
  @Test
  void opensThemAlsoWhereTheJdkIsOpened() throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    for (String name : List.of("lang", "net", "util", "util.concurrent")) {
      command.add("--add-opens=java.base/java." + name + "=ALL-UNNAMED");
    }
    Collections.addAll(command, "-cp", System.getProperty("java.class.path"), getClass().getName());
    Process child = new ProcessBuilder(command).redirectErrorStream(true).start();

    String output = new String(child.getInputStream().readAllBytes(), UTF_8);

    assertThat(child.waitFor()).as(output).isZero();
  }

  public static void main(String[] args) throws Exception {
    for (String kind : List.of("java", "kryo", "kryo-opened")) {
      requireWhole(kind);
    }
  }

  private static void requireWhole(String kind) throws Exception {
    List<Object> values = ReleasedRecords.values(kind);

    try (JavaSparkContext context = new JavaSparkContext(ReleasedRecords.conf(kind))) {
      JavaRDD<Tuple2<Long, Iterable<Object>>> stored = context.checkpointFile(resource(kind));

      assertThat(stored.partitioner().get()).isEqualTo(new HashPartitioner(2));
      assertThat(stored.collect())
          .hasSameSizeAs(values)
          .allSatisfy(
              group -> assertThat(group._2()).containsExactly(values.get(group._1().intValue())))
          .extracting(Tuple2::_1)
          .doesNotHaveDuplicates();
    }
  }

  /** Groups in records that no fast codec carries are stored under the names of engine classes. */
  @ParameterizedTest
  @ValueSource(strings = {"java", "kryo"})
  void opensGroupsInsideOtherObjectsAndRangeBounds(String kind) throws Exception {
    try (JavaSparkContext context = new JavaSparkContext(ReleasedRecords.conf(kind))) {
      JavaRDD<Object> stored = context.checkpointFile(resource("groups-" + kind));

      assertThat(stored.collect())
          .hasToString(
              "[(1,[8, [[7, [1, 3], [v1, v3], 5]], [1, 3]]), (0,[8, [[7, [2, 4], [v2, v4], 5]], [2, 4]])]");
      assertThat(stored.partitioner().get().getPartition(0)).isOne();
    }
  }

  @Test
  void opensGroupsInAnObjectFile() throws Exception {
    try (JavaSparkContext context = new JavaSparkContext(ReleasedRecords.conf("java"))) {
      assertThat(context.objectFile(resource("groups.seq")).collect())
          .hasToString("[(1,[1, 3]), (0,[2, 4])]");
    }
  }

  private static String resource(String name) throws Exception {
    return Path.of(ReleasedCheckpointTest.class.getResource("checkpoints-0.1.0/" + name).toURI())
        .toString();
  }
}
