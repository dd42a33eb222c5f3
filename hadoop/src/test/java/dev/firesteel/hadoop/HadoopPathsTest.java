package dev.firesteel.hadoop;

import static dev.firesteel.hadoop.Fixtures.lines;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.core.data.io.BlockHosts;
import dev.firesteel.core.data.io.InputListing;
import dev.firesteel.core.data.io.Splits;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.DeflateCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.io.compress.ZStandardCodec;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.input.PortableDataStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The engine's own formats, on a file system and with codecs of Hadoop's. */
class HadoopPathsTest {
  private final JavaSparkContext context = Fixtures.context("local[2]");

  @TempDir Path folder;

  public static final class OwnCodec extends DefaultCodec {
    @Override
    public String getDefaultExtension() {
      return ".own";
    }
  }

  public static final class BrokenCodec extends DefaultCodec {
    @Override
    public Class<? extends org.apache.hadoop.io.compress.Decompressor> getDecompressorType() {
      throw new UnsatisfiedLinkError("no libbroken");
    }
  }

  @AfterEach
  void stop() {
    context.stop();
  }

  @Test
  void textAndObjectsComeBackEqual() {
    JavaRDD<String> lines = context.parallelize(lines(500), 3);
    lines.saveAsTextFile(shelf("a b"));
    lines.saveAsObjectFile(shelf("objects"));

    assertThat(folder.resolve("a b").toFile().list())
        .containsExactlyInAnyOrder("part-00000", "part-00001", "part-00002", "_SUCCESS");
    assertThat(context.textFile(shelf("a b")).collect()).isEqualTo(lines(500));
    assertThat(context.objectFile(shelf("obj*/part-0000{0,1,2}")).collect()).isEqualTo(lines(500));
    assertThat(context.textFile(shelf("a b") + "," + folder.resolve("a b")).count())
        .isEqualTo(1000);
  }

  @Test
  void aCollectedStreamOpensOnTheDriver() throws IOException {
    Files.writeString(folder.resolve("a"), "bytes");

    PortableDataStream stream = context.binaryFiles(shelf("a")).values().first();

    assertThat(stream.getPath()).isEqualTo(shelf("a"));
    assertThat(stream.toArray()).asString().isEqualTo("bytes");
  }

  @Test
  void splitsFollowBlocksAndNameTheirHosts() throws IOException {
    Files.writeString(folder.resolve("a"), "123456789\n".repeat(250));
    var files = InputListing.of(context.sc().lineage().services().files(), shelf("a"));

    assertThat(context.textFile(shelf("a"), 1).glom().map(List::size).collect())
        .containsExactly(101, 100, 49);
    assertThat(Splits.cut(files, 1, file -> true).stream().map(new BlockHosts()::of))
        .containsExactly(List.of("host-0"), List.of("host-1"), List.of("host-2"));
  }

  @Test
  void aSaveIsWholeOrAbsentAndNeverOverwrites() {
    JavaRDD<Integer> numbers = context.parallelize(List.of(1, 0), 2);

    assertThatThrownBy(() -> numbers.map(n -> 1 / n).saveAsTextFile(shelf("out")))
        .hasMessageContaining("by zero");
    assertThat(folder.resolve("out")).doesNotExist();
    numbers.saveAsTextFile(shelf("out"));
    assertThatThrownBy(() -> numbers.saveAsTextFile(shelf("out")))
        .isInstanceOf(FileAlreadyExistsException.class);
  }

  @Test
  void aPathWithoutASchemeIsOnTheDefaultFileSystem() throws IOException {
    String path = Files.writeString(folder.resolve("a"), "x").toString();
    assertThat(context.wholeTextFiles(path).keys().first()).isEqualTo("file:" + path);

    context.hadoopConfiguration().set("fs.defaultFS", "shelf:///");

    assertThat(context.wholeTextFiles(path).keys().first()).isEqualTo("shelf:" + path);
    assertThat(context.wholeTextFiles("file:" + path).keys().first()).isEqualTo("file:" + path);
  }

  @Test
  void keepsCheckpoints() {
    context.setCheckpointDir(shelf("checkpoints"));
    JavaRDD<String> lines = context.parallelize(lines(50), 2);
    lines.checkpoint();
    lines.count();

    assertThat(lines.getCheckpointFile().get()).startsWith(shelf("checkpoints"));
    assertThat(context.checkpointFile(lines.getCheckpointFile().get()).collect())
        .isEqualTo(lines(50));
  }

  @Test
  void shipsFilesAndFolders() throws IOException {
    Files.writeString(Files.createDirectories(folder.resolve("tables/deep")).resolve("a"), "x");
    context.addFile(shelf("tables"), true);
    context.addFile(shelf("tables"), true);

    assertThat(
            context
                .parallelize(List.of(1))
                .map(n -> Files.readString(Path.of(SparkFiles.get("tables/deep/a"))))
                .first())
        .isEqualTo("x");
    assertThatThrownBy(() -> context.addJar(shelf("absent.jar")))
        .isInstanceOf(FileNotFoundException.class);
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        DefaultCodec.class,
        DeflateCodec.class,
        Lz4Codec.class,
        SnappyCodec.class,
        ZStandardCodec.class,
        OwnCodec.class
      })
  void compressesTextWithAnyCodec(Class<? extends CompressionCodec> codec) throws IOException {
    context.hadoopConfiguration().set("io.compression.codecs", OwnCodec.class.getName());
    String out = folder.resolve("out").toString();
    context
        .parallelize(lines(2000), 2)
        .filter(line -> line.length() < 9)
        .saveAsTextFile(out, codec);

    assertThat(folder.resolve("out/part-00000")).doesNotExist();
    assertThat(context.textFile(out, 9).collect()).isEqualTo(lines(1000));
  }

  @ParameterizedTest
  @ValueSource(
      classes = {DefaultCodec.class, Lz4Codec.class, SnappyCodec.class, ZStandardCodec.class})
  void anArchiveThatIsCutShortFails(Class<? extends CompressionCodec> codec) throws IOException {
    context.parallelize(lines(3), 1).saveAsTextFile(folder + "/out", codec);
    Path part =
        folder
            .resolve("out")
            .toFile()
            .listFiles((parent, name) -> name.startsWith("part"))[0]
            .toPath();
    byte[] whole = Files.readAllBytes(part);

    for (int length = 1; length < whole.length; length++) {
      Files.write(part, Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> context.textFile(part.toString()).count())
          .hasMessageFindingMatch("cut short|Truncated");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"two-frames.zst", "two-streams.xz"})
  void readsWhatTheCommandLineToolsWrote(String name) throws IOException {
    String path = folder.resolve(name).toString();
    try (InputStream stored = getClass().getResourceAsStream("/archives/" + name)) {
      Files.copy(stored, Path.of(path));
    }

    assertThat(context.textFile(path).collect()).containsExactly("one", "two");
    assertThat(context.wholeTextFiles(path).values().collect()).containsExactly("one\ntwo\n");
    assertThat(
            context
                .hadoopFile(path, TextInputFormat.class, LongWritable.class, Text.class)
                .map(line -> line._2().toString())
                .collect())
        .containsExactly("one", "two");
  }

  @Test
  void aDelimiterDoesNotHideBadBytes() throws IOException {
    Files.writeString(folder.resolve("a"), "Müller|Möller", ISO_8859_1);
    context.hadoopConfiguration().set("textinputformat.record.delimiter", "|");

    assertThatThrownBy(() -> context.textFile(shelf("a")).distinct().count())
        .hasMessageContaining("is not UTF-8");
  }

  @Test
  void namesTheArtifactOfAMissingConnector() {
    // No connector is on the class path, so nothing is ever contacted.
    assertThatThrownBy(() -> context.textFile("gs://bucket/a").count())
        .hasMessageContaining("org.apache.hadoop:hadoop-gcp");
    assertThatThrownBy(() -> context.sequenceFile("abfs://box/a", Text.class, Text.class).count())
        .hasMessageContaining("org.apache.hadoop:hadoop-azure");
    assertThatThrownBy(
            () ->
                Fixtures.pairs(context, 1, 1)
                    .saveAsHadoopFile(
                        "s3://bucket/a", Text.class, Text.class, TextOutputFormat.class))
        .hasMessageContainingAll("Write 's3a:'", "org.apache.hadoop:hadoop-aws");
  }

  @Test
  void refusesACodecThatCannotRunBeforeItWrites() {
    assertThatThrownBy(
            () -> context.parallelize(lines(1)).saveAsTextFile(shelf("out"), BrokenCodec.class))
        .hasMessageContainingAll("BrokenCodec cannot run", "libbroken");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void textFollowsHadoopsPropertiesForDelimitersFoldersAndCompression() throws IOException {
    Files.writeString(Files.createDirectories(folder.resolve("in/deep")).resolve("a"), "a\nb|c");
    context
        .hadoopConfiguration()
        .set("mapreduce.input.fileinputformat.input.dir.recursive", "true");
    context.hadoopConfiguration().set("mapreduce.output.fileoutputformat.compress", "true");
    context.textFile(shelf("in"), 1).saveAsTextFile(shelf("out"));
    assertThat(context.textFile(shelf("out/*.deflate")).collect()).containsExactly("a", "b|c");

    context.hadoopConfiguration().set("textinputformat.record.delimiter", "|");

    assertThat(context.textFile(shelf("in")).collect()).containsExactly("a\nb", "c");
  }

  @Test
  void saysWhatASchemeLacks() {
    context.hadoopConfiguration().set("fs.gone.impl", "com.example.GoneFileSystem");

    assertThatThrownBy(() -> context.textFile("nowhere:///a").count())
        .hasMessageContainingAll("'nowhere:'", "connector");
    assertThatThrownBy(() -> context.textFile("gone:///a").count())
        .hasMessageContainingAll("GoneFileSystem", "connector");
    assertThatThrownBy(() -> context.textFile(shelf("absent")).count())
        .hasMessageContaining("does not exist: " + shelf("absent"));
  }

  private String shelf(String name) {
    return "shelf:" + folder + "/" + name;
  }
}
