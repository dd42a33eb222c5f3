package dev.firesteel.hadoop;

import static dev.firesteel.hadoop.Fixtures.pairs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLongArray;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.InvalidInputException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.KeyValueTextInputFormat;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.hadoop.mapred.lib.MultipleTextOutputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** Hadoop's InputFormats and OutputFormats of both generations, on local files. */
class FormatsTest {
  private JavaSparkContext context = Fixtures.context("local[2]");

  @TempDir Path folder;

  public static final class FolderForEachKey extends MultipleTextOutputFormat<String, String> {
    @Override
    protected String generateFileNameForKeyValue(String key, String value, String name) {
      return key + "/" + name;
    }
  }

  @AfterEach
  void stop() {
    context.stop();
  }

  @Test
  void bothGenerationsReadEachRecordIntoObjectsOfItsOwn() {
    saveSequenceFile(20_000, 12);

    assertThat(folder.resolve("out"))
        .isDirectoryContaining("glob:**/part-00011")
        .isDirectoryContaining("glob:**/_SUCCESS");
    assertThat(folder.resolve("out/_temporary")).doesNotExist();
    assertThat(context.sequenceFile(at("out"), Text.class, IntWritable.class, 30).cache().collect())
        .isEqualTo(pairs(20_000));
    assertThat(readNew().cache().collect()).isEqualTo(pairs(20_000));
  }

  @ParameterizedTest
  @ValueSource(classes = {DefaultCodec.class, GzipCodec.class, BZip2Codec.class, SnappyCodec.class})
  void compressesSequenceFiles(Class<? extends CompressionCodec> codec) throws IOException {
    pairs(context, 500, 1)
        .saveAsHadoopFile(
            at("out"), Text.class, IntWritable.class, SequenceFileOutputFormat.class, codec);

    assertThat(Files.readAllBytes(folder.resolve("out/part-00000")))
        .asString()
        .contains(codec.getName());
    assertThat(context.sequenceFile(at("out"), Text.class, IntWritable.class).collect())
        .isEqualTo(pairs(500));
  }

  @ParameterizedTest
  @ValueSource(strings = {"JavaSerializer", "KryoSerializer"})
  void writablesCrossShuffles(String serializer) {
    restart("spark.serializer", "org.apache.spark.serializer." + serializer);
    JavaPairRDD<Text, IntWritable> twice = pairs(context, 9, 3).union(pairs(context, 9, 2));

    assertThat(
            twice
                .reduceByKey((a, b) -> new IntWritable((a.get() + b.get()) / 2))
                .sortByKey()
                .collect())
        .isEqualTo(pairs(9));
    // A queue has serialization hooks, which send the whole record another way.
    assertThat(
            twice
                .map(pair -> new ConcurrentLinkedQueue<>(List.of(pair._1(), NullWritable.get())))
                .first())
        .containsExactly(new Text("kéy 0"), NullWritable.get());
  }

  @Test
  void splitsNeedNoRegistrationWithKryo() {
    restart(
        "spark.serializer",
        "org.apache.spark.serializer.KryoSerializer",
        "spark.kryo.registrationRequired",
        "true",
        "spark.kryo.classesToRegister",
        Text.class.getName() + "," + IntWritable.class.getName());
    saveSequenceFile(3, 2);
    context.parallelize(List.of("a")).saveAsTextFile("shelf:" + at("text"), DefaultCodec.class);

    assertThat(readNew().collect()).isEqualTo(pairs(3));
    assertThat(context.textFile("shelf:" + at("text")).collect()).containsExactly("a");
  }

  @Test
  void aJobConfSaysWhatToWriteAndRead() {
    JobConf conf = new JobConf();
    conf.setOutputFormat(TextOutputFormat.class);
    FileOutputFormat.setOutputPath(conf, new org.apache.hadoop.fs.Path(at("out")));
    FileInputFormat.setInputPaths(conf, at("out"));

    pairs(context, 2, 3).saveAsHadoopDataset(conf);

    assertThat(
            context
                .hadoopRDD(conf, KeyValueTextInputFormat.class, Text.class, Text.class)
                .map(Object::toString)
                .collect())
        .containsExactly("(kéy 0,0)", "(kéy 1,1)");
    assertThat(conf.get("mapreduce.job.id")).isNull();
  }

  @Test
  void aJobSaysWhatToWriteAndRead() throws IOException {
    Job job = Job.getInstance();
    job.getConfiguration().set("mapreduce.output.fileoutputformat.outputdir", at("out"));
    job.getConfiguration().set("mapreduce.input.fileinputformat.inputdir", at("out"));

    pairs(context, 2, 2).saveAsNewAPIHadoopDataset(job.getConfiguration());

    assertThat(folder.resolve("out/part-r-00001")).content().isEqualTo("kéy 1\t1\n");
    assertThat(
            context
                .newAPIHadoopRDD(
                    job.getConfiguration(),
                    CombineTextInputFormat.class,
                    LongWritable.class,
                    Text.class)
                .values()
                .collect())
        .containsExactlyInAnyOrder(new Text("kéy 0\t0"), new Text("kéy 1\t1"));
  }

  @Test
  void aChangeToTheContextsConfigurationReachesLaterTasks() {
    context.hadoopConfiguration().set("mapreduce.output.textoutputformat.separator", "=");

    pairs(context, 1, 1)
        .saveAsNewAPIHadoopFile(
            at("out"),
            Text.class,
            IntWritable.class,
            org.apache.hadoop.mapreduce.lib.output.TextOutputFormat.class);

    assertThat(folder.resolve("out/part-r-00000")).content().isEqualTo("kéy 0=0\n");
  }

  @Test
  void aFormatMayWriteSeveralFiles() {
    context
        .parallelizePairs(List.of(new Tuple2<>("a", "1"), new Tuple2<>("b", "2")), 1)
        .saveAsHadoopFile(at("out"), String.class, String.class, FolderForEachKey.class);

    assertThat(folder.resolve("out/b/part-00000")).content().isEqualTo("b\t2\n");
  }

  @Test
  void checksTheOutputUnlessToldNotTo() {
    saveSequenceFile(1, 1);
    assertThatThrownBy(() -> saveSequenceFile(2, 1)).isInstanceOf(FileAlreadyExistsException.class);

    restart("spark.hadoop.validateOutputSpecs", "false");
    saveSequenceFile(2, 1);

    assertThat(readNew().collect()).isEqualTo(pairs(2));
  }

  @Test
  void skipsBadFilesOnlyIfAsked() throws IOException {
    saveSequenceFile(4, 2);
    Files.writeString(folder.resolve("out/junk"), "This is no sequence file.");
    assertThatThrownBy(() -> readNew().count())
        .hasMessageContaining("Cannot read file:" + at("out/junk"));
    assertThatThrownBy(() -> context.sequenceFile(at("absent"), Text.class, Text.class).count())
        .isInstanceOf(InvalidInputException.class);

    restart("spark.files.ignoreCorruptFiles", "true", "spark.files.ignoreMissingFiles", "true");
    JavaPairRDD<Text, IntWritable> listed = readNew();
    listed.getNumPartitions();
    Files.delete(folder.resolve("out/part-00001"));

    assertThat(listed.collect()).isEqualTo(pairs(2));
    assertThat(context.sequenceFile(at("absent"), Text.class, Text.class).count()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"out", "out/part-00001"})
  void aFileThatIsRewrittenAfterItWasListedFailsTheJob(String input) throws IOException {
    restart("spark.files.ignoreCorruptFiles", "true");
    saveSequenceFile(12, 12);
    Path part = Files.setLastModifiedTime(folder.resolve("out/part-00001"), FileTime.fromMillis(1));
    JavaPairRDD<Text, IntWritable> listed =
        context.sequenceFile(at(input), Text.class, IntWritable.class);
    listed.count();

    Files.write(part, Files.readAllBytes(part));

    assertThatThrownBy(listed::count).hasMessageContaining("changed after it was listed");
  }

  @Test
  void countsBytesAndRecords() throws IOException {
    AtomicLongArray sums = new AtomicLongArray(4);
    context
        .sc()
        .addSparkListener(
            new SparkListener() {
              @Override
              public void onTaskEnd(SparkListenerTaskEnd end) {
                sums.addAndGet(0, end.taskMetrics().outputMetrics().recordsWritten());
                sums.addAndGet(1, end.taskMetrics().outputMetrics().bytesWritten());
                sums.addAndGet(2, end.taskMetrics().inputMetrics().recordsRead());
                sums.addAndGet(3, end.taskMetrics().inputMetrics().bytesRead());
              }
            });
    String out = "shelf:" + at("out");

    pairs(context, 300, 1)
        .saveAsHadoopFile(out, Text.class, IntWritable.class, SequenceFileOutputFormat.class);
    context.sequenceFile(out, Text.class, IntWritable.class).count();

    long size = Files.size(folder.resolve("out/part-00000"));
    await().untilAsserted(() -> assertThat(sums).containsExactly(300, size, 300, size));
  }

  private void restart(String... settings) {
    context.stop();
    context = Fixtures.context("local[2]", settings);
  }

  private void saveSequenceFile(int count, int partitions) {
    pairs(context, count, partitions)
        .saveAsHadoopFile(at("out"), Text.class, IntWritable.class, SequenceFileOutputFormat.class);
  }

  @SuppressWarnings("unchecked") // A class literal has no type arguments.
  private JavaPairRDD<Text, IntWritable> readNew() {
    return context.newAPIHadoopFile(
        at("out"),
        SequenceFileInputFormat.class,
        Text.class,
        IntWritable.class,
        new Configuration());
  }

  private String at(String name) {
    return folder.resolve(name).toString();
  }
}
