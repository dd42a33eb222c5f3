package dev.firesteel.core.plan.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.mapred.InvalidInputException;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.input.PortableDataStream;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

class FileInputsTest {
  private static final FileTime LONG_AGO = FileTime.fromMillis(1_000_000);

  @TempDir Path folder;

  @Test
  void listsAtTheFirstActionAndReadsFilesInNameOrder() throws IOException {
    try (JavaSparkContext context = Contexts.start()) {
      JavaRDD<String> lines = context.textFile(at("in"), 5).map(String::strip);
      assertThatThrownBy(lines::count)
          .isInstanceOf(IOException.class)
          .hasMessageContaining(at("in"));

      write("in/c", "5\r6");
      write("in/a", "\uFEFF1\r\n2\r\n");
      write("in/empty", "");
      write("in/.a.crc", "stale");
      gzip("in/b.gz", "3\n4\n");

      assertThat(lines.collect()).containsExactly("1", "2", "3", "4", "5", "6");
    }
  }

  @Test
  void readsWholeFilesWithoutTheirMarks() throws IOException {
    write("a", "\uFEFFone\r\n");
    gzip("b.gz", "two");
    write("c", "");
    try (JavaSparkContext context = Contexts.start()) {
      assertThat(context.wholeTextFiles(at(""), 2).getNumPartitions()).isEqualTo(2);
      assertThat(context.wholeTextFiles(at(""), 2).collect())
          .containsExactly(
              new Tuple2<>("file:" + at("a"), "one\r\n"),
              new Tuple2<>("file:" + at("b.gz"), "two"),
              new Tuple2<>("file:" + at("c"), ""));
    }
  }

  @Test
  void everyKindOfInputRefusesANestedFolder() throws IOException {
    write("sub/a", "x");
    try (JavaSparkContext context = Contexts.start()) {
      for (JavaRDD<String> input :
          List.of(
              context.textFile(at("")),
              context.wholeTextFiles(at("")).keys(),
              context.binaryFiles(at("")).keys())) {
        assertThatThrownBy(input::count).hasMessageContaining("sub is a directory");
      }
    }
  }

  @Test
  void aBinaryFilesHandleTravelsAndGivesTheStoredBytes() throws IOException {
    Path archive = gzip("a.gz", "text");
    try (JavaSparkContext context = Contexts.start()) {
      PortableDataStream handle = context.binaryFiles(at("")).repartition(2).values().first();

      assertThat(handle.getPath()).isEqualTo("file:" + archive);
      assertThat(handle.toArray()).isEqualTo(Files.readAllBytes(archive));
      try (DataInputStream stream = handle.open()) {
        assertThat(stream.readUnsignedShort()).isEqualTo(0x1f8b);
      }
    }
  }

  @Test
  void readsRecordsOfAFixedLength() throws IOException {
    write("a", "aabbcc");
    try (JavaSparkContext context = Contexts.start()) {
      assertThat(context.binaryRecords(at("a"), 2).map(bytes -> new String(bytes, UTF_8)).collect())
          .containsExactly("aa", "bb", "cc");
      assertThatThrownBy(() -> context.binaryRecords(at("a"), 0)).hasMessageContaining("positive");
    }
  }

  @Test
  void badFilesFailTheJobWithTheirCure() throws IOException {
    write("plain.gz", "not compressed");
    Path vanishing = write("vanishing", "a\n");
    try (JavaSparkContext context = Contexts.start()) {
      JavaRDD<String> listed = context.textFile(at("vanishing"));
      listed.getNumPartitions();
      Files.delete(vanishing);

      assertThatThrownBy(listed::count).hasMessageContaining("It was deleted since");
      assertThatThrownBy(() -> context.textFile(at("plain.gz")).count())
          .isInstanceOf(SparkException.class)
          .hasMessageContainingAll("plain.gz", "spark.files.ignoreCorruptFiles")
          .hasRootCauseInstanceOf(IOException.class);
    }
  }

  @Test
  void ignoringCorruptFilesKeepsWhatWasReadAndIgnoresNothingElse() throws IOException {
    Files.writeString(gzip("in/a.gz", "kept\n"), "garbage", StandardOpenOption.APPEND);
    write("in/b", "sound\n");
    Files.write(folder.resolve("latin1"), "é".getBytes(ISO_8859_1));
    try (JavaSparkContext context = Contexts.start("spark.files.ignoreCorruptFiles", "true")) {
      JavaRDD<String> lines = context.textFile(at("in"));

      assertThat(lines.collect()).containsExactly("kept", "sound");
      assertThat(context.wholeTextFiles(at("in"), 1).values().collect()).containsExactly("sound\n");
      assertThatThrownBy(() -> context.textFile(at("latin1")).count())
          .hasMessageContaining("is not UTF-8");
      write("in/b", "a longer text\n");
      assertThatThrownBy(lines::count).hasMessageContaining("changed after it was listed");
    }
  }

  @Test
  void missingInputIsTheExceptionThatSparkThrows() {
    try (JavaSparkContext context = Contexts.start()) {
      for (JavaRDD<?> input : List.of(context.textFile(at("a")), context.objectFile(at("a*")))) {
        assertThatThrownBy(input::count).isExactlyInstanceOf(InvalidInputException.class);
      }
      for (JavaRDD<?> input :
          List.of(
              context.wholeTextFiles(at("a")).keys(),
              context.binaryFiles(at("a")).keys(),
              context.binaryRecords(at("a"), 1))) {
        assertThatThrownBy(input::count)
            .isExactlyInstanceOf(org.apache.hadoop.mapreduce.lib.input.InvalidInputException.class)
            .hasMessageStartingWith("Input path does not exist: file:" + at("a"));
      }
    }
  }

  @Test
  void aRewriteThatKeepsTheSizeFailsTheJob() throws IOException {
    Files.setLastModifiedTime(write("a", "old\n"), LONG_AGO);
    try (JavaSparkContext context = Contexts.start("spark.files.ignoreCorruptFiles", "true")) {
      List<JavaRDD<?>> inputs =
          List.of(
              context.textFile(at("a")),
              context.wholeTextFiles(at("a")).values(),
              context.binaryFiles(at("a")).keys(),
              context.binaryRecords(at("a"), 2));
      inputs.forEach(JavaRDD::count);

      write("a", "new\n");

      for (JavaRDD<?> input : inputs) {
        assertThatThrownBy(input::count).hasMessageContainingAll("changed", "kept its size");
      }
    }
  }

  @Test
  void readsAnObjectFileOfTheFirstRelease() throws IOException {
    try (InputStream stored = getClass().getResourceAsStream("objects-0.1.0.seq")) {
      Files.copy(stored, folder.resolve("part-00000"));
    }
    List<Object> written = new ArrayList<>();
    Contexts.range(12).forEach(i -> written.add(new Tuple2<>("kéy " + i, (long) i)));
    written.add(null);
    written.add(List.of(1.5, 'c'));

    try (JavaSparkContext context = Contexts.start()) {
      assertThat(context.objectFile(at(""), 3).collect()).isEqualTo(written);
    }
  }

  @Test
  void ignoringMissingFilesSkipsThoseThatVanishAfterListing() throws IOException {
    Path vanishing = write("a", "a\n");
    write("b", "b\n");
    try (JavaSparkContext context = Contexts.start("spark.files.ignoreMissingFiles", "true")) {
      JavaRDD<String> lines = context.textFile(at(""));
      JavaRDD<String> names = context.binaryFiles(at(""), 1).keys();
      lines.union(names).getNumPartitions();
      Files.delete(vanishing);

      assertThat(lines.collect()).containsExactly("b");
      assertThat(names.collect()).containsExactly("file:" + at("b"));
    }
  }

  @Test
  void countsBytesAndRecordsInAndOut() throws IOException {
    write("in", "line\r\n".repeat(100));
    List<AtomicLong> totals =
        List.of(new AtomicLong(), new AtomicLong(), new AtomicLong(), new AtomicLong());
    try (JavaSparkContext context = Contexts.start()) {
      context
          .sc()
          .addSparkListener(
              new SparkListener() {
                @Override
                public void onTaskEnd(SparkListenerTaskEnd end) {
                  totals.get(0).addAndGet(end.taskMetrics().inputMetrics().bytesRead());
                  totals.get(1).addAndGet(end.taskMetrics().inputMetrics().recordsRead());
                  totals.get(2).addAndGet(end.taskMetrics().outputMetrics().bytesWritten());
                  totals.get(3).addAndGet(end.taskMetrics().outputMetrics().recordsWritten());
                }
              });
      context.textFile(at("in"), 7).saveAsTextFile(at("out"));
    }

    assertThat(totals).map(AtomicLong::get).containsExactly(600L, 100L, 500L, 100L);
  }

  private String at(String name) {
    return folder.resolve(name).toString();
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private Path gzip(String name, String text) throws IOException {
    Path file = write(name, "");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(text.getBytes(UTF_8));
    }
    return file;
  }
}
