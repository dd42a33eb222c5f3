package dev.firesteel.core.plan.files;

import static dev.firesteel.core.plan.files.Contexts.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileOutputsTest {
  private final JavaSparkContext context = Contexts.start();

  @TempDir Path folder;

  record Order(int id) implements Serializable {}

  @AfterEach
  void stop() {
    context.stop();
  }

  @Test
  void writesAFileForEveryPartitionAndAMarkOfSuccess() throws IOException {
    Path out = folder.resolve("new/50% [a], b:c");
    context.parallelize(List.of("é"), 2).saveAsTextFile(out.toString());
    context.emptyRDD().saveAsTextFile(at("none"));

    assertThat(out.toFile().list())
        .containsExactlyInAnyOrder("_SUCCESS", "part-00000", "part-00001");
    assertThat(out.resolve("part-00000")).isEmptyFile();
    assertThat(Files.readString(out.resolve("part-00001"))).isEqualTo("é\n");
    assertThat(context.textFile(out.toString()).collect()).containsExactly("é");
    assertThat(folder.resolve("none").toFile().list()).containsExactly("_SUCCESS");
  }

  @Test
  void compressesWithGzipAndBzip2() {
    JavaRDD<String> words = context.parallelize(List.of("a", "b"), 3);
    words.saveAsTextFile(at("gz"), GzipCodec.class);
    words.saveAsTextFile(at("bz"), BZip2Codec.class);

    assertThat(context.textFile(at("gz/*.gz") + "," + at("bz/*.bz2")).collect())
        .containsExactly("a", "b", "a", "b");
  }

  @Test
  void objectsComeBackEqual() {
    List<Order> orders = Arrays.asList(new Order(1), null, new Order(2));
    context.parallelize(orders, 5).saveAsObjectFile(at("out"));

    assertThat(context.<Order>objectFile(at("out"), 9).collect()).isEqualTo(orders);
  }

  @Test
  void anExistingFolderIsRefusedAndLeftAlone() throws IOException {
    Path kept = Files.writeString(folder.resolve("kept"), "precious");

    assertThatThrownBy(() -> context.parallelize(range(3)).saveAsTextFile(at("")))
        .isExactlyInstanceOf(FileAlreadyExistsException.class)
        .hasMessageContainingAll(at(""), "already exists");
    assertThat(kept).hasContent("precious");
  }

  @Test
  void withoutValidationASaveReplacesTheEarlierPartsUnlessItFails() throws IOException {
    context.parallelize(range(3), 3).saveAsTextFile(at("out"), GzipCodec.class);
    Files.writeString(folder.resolve("out/_notes"), "not a part");
    Files.writeString(folder.resolve("out/.part-00000.crc"), "stale");
    String[] before = folder.resolve("out").toFile().list();

    try (JavaSparkContext overwriting =
        Contexts.start("spark.hadoop.validateOutputSpecs", "false")) {
      JavaRDD<Integer> numbers = overwriting.textFile(at("out")).map(Integer::valueOf).coalesce(1);
      assertThatThrownBy(() -> numbers.map(n -> 1 / n).saveAsTextFile(at("out")))
          .hasMessageContaining("by zero");
      assertThat(folder.resolve("out").toFile().list()).containsExactlyInAnyOrder(before);

      numbers.map(n -> n + 1).saveAsTextFile(at("out"));
    }

    assertThat(folder.resolve("out").toFile().list())
        .containsExactlyInAnyOrder("part-00000", "_SUCCESS", "_notes");
    assertThat(folder.resolve("out/part-00000")).hasContent("1\n2\n3");
  }

  @Test
  void anAttemptThatFailsHalfwayLeavesNoTrace() {
    context
        .parallelize(range(60_000), 2)
        .map(
            n -> {
              if (n == 59_000 && TaskContext.get().attemptNumber() == 0) {
                throw new IllegalStateException("first attempt");
              }
              return n;
            })
        .saveAsTextFile(at("out"));

    assertThat(folder.resolve("out").toFile().list()).hasSize(3);
    assertThat(context.textFile(at("out")).map(Integer::valueOf).collect())
        .isEqualTo(range(60_000));
  }

  @Test
  void aFailedSaveLeavesNoFolderAndCanBeRepeated() {
    JavaRDD<Integer> numbers = context.parallelize(range(8), 8);

    assertThatThrownBy(() -> numbers.map(n -> 1 / (n - 5)).saveAsTextFile(at("out")))
        .isInstanceOf(SparkException.class)
        .hasRootCauseInstanceOf(ArithmeticException.class);
    assertThat(folder.resolve("out")).doesNotExist();
    numbers.saveAsTextFile(at("out"));
    assertThat(context.textFile(at("out")).count()).isEqualTo(8);
  }

  @Test
  void savesInsideTheFolderThatItReads() throws IOException {
    Files.writeString(folder.resolve("in"), "a\na\n");

    context.textFile(at("")).distinct(1).saveAsTextFile(at("out"));

    assertThat(folder.resolve("out/part-00000")).hasContent("a");
  }

  private String at(String name) {
    return folder + (name.isEmpty() ? "" : "/" + name);
  }
}
