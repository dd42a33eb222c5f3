package dev.firesteel.hadoop;

import static dev.firesteel.hadoop.Fixtures.lines;
import static dev.firesteel.hadoop.Fixtures.pairs;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.io.FileSystem;
import dev.firesteel.core.data.io.FileSystems;
import dev.firesteel.core.data.io.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real HDFS, on loopback. */
@Tag("slow")
class HdfsTest {
  private static final int BLOCK_BYTES = 64 * 1024;

  private static MiniDFSCluster cluster;
  private static String root;

  @BeforeAll
  static void start(@TempDir java.nio.file.Path storage) throws IOException {
    Configuration conf = new Configuration();
    conf.setInt("dfs.namenode.fs-limits.min-block-size", BLOCK_BYTES);
    cluster = new MiniDFSCluster.Builder(conf, storage.toFile()).build();
    root = cluster.getURI().toString();
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"local[2]", "local-cluster[2,1,1024]"})
  void everyKindOfFileWorksOnTheDefaultFileSystem(String master) throws IOException {
    String home = "/" + master.length();
    fill(home);
    try (JavaSparkContext context =
        Fixtures.context(
            master,
            "spark.hadoop.fs.defaultFS",
            root,
            "spark.jars",
            root + home + "/extra.jar",
            "spark.eventLog.enabled",
            "true",
            "spark.eventLog.dir",
            home + "/events",
            "spark.hadoop.fs.s3a.secret.key",
            "hush-hush",
            "spark.scheduler.mode",
            "FAIR",
            "spark.scheduler.allocation.file",
            home + "/pools.xml")) {
      JavaRDD<String> lines = context.textFile(home + "/in put", 1);
      context.setCheckpointDir(home + "/checkpoints");
      assertThat(lines.getNumPartitions()).isEqualTo(5);
      lines.checkpoint();
      lines.saveAsTextFile(home + "/text");
      lines.saveAsObjectFile(root + home + "/objects");
      pairs(context, 999, 3)
          .saveAsNewAPIHadoopFile(
              home + "/pairs", Text.class, IntWritable.class, SequenceFileOutputFormat.class);

      assertThat(lines.getCheckpointFile().get()).startsWith(root);
      assertThat(lines.collect()).isEqualTo(lines(30_000));
      assertThat(context.textFile(home + "/te?t/*," + root + home + "/text").count())
          .isEqualTo(60_000);
      assertThat(context.objectFile(home + "/objects").collect()).isEqualTo(lines(30_000));
      assertThat(context.binaryFiles(home + "/pools.xml").values().first().toArray())
          .startsWith('<');
      assertThat(context.sequenceFile(home + "/pairs", Text.class, IntWritable.class).collect())
          .isEqualTo(pairs(999));
      assertThat(
              lines
                  .map(
                      line ->
                          Thread.currentThread().getContextClassLoader().getResource("from-hdfs")
                              != null)
                  .first())
          .isTrue();
      assertThat(cluster.getFileSystem().listStatus(new Path(home + "/text"))).hasSize(6);
    }
    Path log = cluster.getFileSystem().listStatus(new Path(home + "/events"))[0].getPath();
    try (InputStream events = cluster.getFileSystem().open(log)) {
      assertThat(log.getName()).doesNotEndWith(".inprogress");
      assertThat(events.readAllBytes())
          .asString()
          .contains("SparkListenerApplicationEnd")
          .doesNotContain("hush-hush");
    }
  }

  @Test
  void exactlyOneOfManyGetsAFolder() throws IOException {
    FileSystem hdfs = hdfs();

    long winners =
        IntStream.range(0, 80)
            .parallel()
            .filter(i -> creates(hdfs, root + "/race/" + i % 10))
            .count();

    assertThat(winners).isEqualTo(10);
    assertThat(hdfs.list(root + "/race", name -> true)).hasSize(10);
  }

  @Test
  void aLateWriterBringsNoFolderBack() throws IOException {
    assertThatThrownBy(() -> hdfs().create(root + "/gone/part"))
        .isInstanceOf(NoSuchFileException.class);
    assertThat(hdfs().status(root + "/gone")).isEmpty();
  }

  @Test
  void aFlushReachesReadersAndABlockHasItsHost() throws IOException {
    String log = root + "/log";
    try (OutputStream out = hdfs().create(log)) {
      out.write('x');
      out.flush();
      try (InputStream in = hdfs().open(log, 0)) {
        assertThat(in.read()).isEqualTo('x');
      }
    }

    assertThat(hdfs().blocks(new InputFile(hdfs(), log, 1)))
        .containsExactly(new FileSystem.Block(0, 1, List.of("127.0.0.1")));
  }

  private static void fill(String home) throws IOException {
    try (OutputStream text = create(home + "/in put");
        OutputStream pools = create(home + "/pools.xml");
        JarOutputStream jar = new JarOutputStream(create(home + "/extra.jar"))) {
      text.write(String.join("\n", lines(30_000)).getBytes(UTF_8));
      pools.write("<allocations><pool name='a'/></allocations>".getBytes(UTF_8));
      jar.putNextEntry(new JarEntry("from-hdfs"));
    }
    cluster.getFileSystem().mkdirs(new Path(home + "/events"));
  }

  private static boolean creates(FileSystem hdfs, String folder) {
    try {
      hdfs.createFolder(folder);
      return true;
    } catch (IOException e) {
      assertThat(e).isInstanceOf(FileAlreadyExistsException.class);
      return false;
    }
  }

  private static FileSystem hdfs() {
    return new FileSystems(Settings.empty()).forPath(root);
  }

  private static OutputStream create(String path) throws IOException {
    return cluster.getFileSystem().create(new Path(path), false, 4096, (short) 1, BLOCK_BYTES);
  }
}
