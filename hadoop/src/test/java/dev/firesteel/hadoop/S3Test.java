package dev.firesteel.hadoop;

import static dev.firesteel.hadoop.Fixtures.lines;
import static dev.firesteel.hadoop.Fixtures.pairs;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.gaul.s3proxy.AuthenticationType;
import org.gaul.s3proxy.S3Proxy;
import org.jclouds.ContextBuilder;
import org.jclouds.blobstore.BlobStore;
import org.jclouds.blobstore.BlobStoreContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** S3A against S3Proxy on loopback. With endpoint, region and keys given, it asks no other host. */
class S3Test {
  private static final String BUCKET = "bucket";
  private static final String KEY = "test-key";
  private static final String SECRET = "test-secret";

  private static BlobStore store;
  private static S3Proxy proxy;
  private static volatile boolean keyRevoked;

  @TempDir Path folder;
  private JavaSparkContext context;

  @BeforeAll
  static void startProxy() throws Exception {
    store = ContextBuilder.newBuilder("transient").build(BlobStoreContext.class).getBlobStore();
    store.createContainerInLocation(null, BUCKET);
    proxy =
        S3Proxy.builder()
            .blobStore(store)
            .endpoint(URI.create("http://127.0.0.1:0"))
            .awsAuthentication(AuthenticationType.AWS_V2_OR_V4, KEY, SECRET)
            .ignoreUnknownHeaders(true)
            .build();
    proxy.setBlobStoreLocator((key, bucket, blob) -> keyRevoked ? null : Map.entry(SECRET, store));
    proxy.start();
    await().until(() -> proxy.getState().equals("STARTED"));
  }

  @AfterAll
  static void stopProxy() throws Exception {
    proxy.stop();
    store.getContext().close();
  }

  @AfterEach
  void stop() throws IOException {
    keyRevoked = false;
    FileSystem.get(URI.create(at("")), context.hadoopConfiguration()).close();
    context.stop();
    store.clearContainer(BUCKET);
  }

  @Test
  void textIsSavedOnceAndReadInSplits() {
    start();
    JavaRDD<String> lines = context.parallelize(lines(300), 2);

    lines.saveAsTextFile(at("text"));

    assertThat(context.textFile(at("text"), 4).collect()).isEqualTo(lines(300));
    assertThatThrownBy(() -> lines.saveAsTextFile(at("text")))
        .isInstanceOf(FileAlreadyExistsException.class);
  }

  @Test
  void anObjectThatIsReplacedByOneOfItsSizeFailsTheJob() {
    start();
    put("a", "old");
    JavaRDD<String> lines = context.textFile(at("a"), 1);
    assertThat(lines.collect()).containsExactly("old");

    put("a", "new");

    assertThatThrownBy(lines::collect).hasMessageContaining("changed after it was listed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"directory", "partitioned", "magic"})
  void itsCommittersPublishAllOrNothing(String committer) throws IOException {
    start("spark.hadoop.fs.s3a.committer.name", committer);
    JavaPairRDD<Text, IntWritable> failing =
        pairs(context, 4, 1).mapToPair(pair -> new Tuple2<>(pair._1(), unlessThree(pair._2())));

    assertThatThrownBy(() -> save(failing, "failed")).hasMessageContaining("three");
    save(pairs(context, 50, 2), "out");

    assertThat(store.listMultipartUploads(BUCKET)).isEmpty();
    assertThatThrownBy(() -> context.textFile(at("failed/part*")).count())
        .hasMessageContaining("matches 0 files");
    assertThat(read("out").collect()).isEqualTo(pairs(50));
    assertThat(store.getBlob(BUCKET, "out/_SUCCESS").getPayload().openStream())
        .asString(UTF_8)
        .containsPattern("\"committer\" *: *\"" + committer);
  }

  @Test
  void aDeniedFileIsNotSkippedAsCorrupt() {
    start("spark.files.ignoreCorruptFiles", "true", "spark.files.ignoreMissingFiles", "true");
    save(pairs(context, 2, 1), "out");
    put("out/junk", "This is no sequence file.");
    JavaPairRDD<Text, IntWritable> listed = read("out");
    assertThat(listed.collect()).isEqualTo(pairs(2));

    keyRevoked = true;

    assertThatThrownBy(listed::count).hasMessageContaining("AccessDeniedException");
  }

  private void start(String... settings) {
    context = Fixtures.context("local[2]", settings);
    Map.of(
            "endpoint",
            "http://127.0.0.1:" + proxy.getPort(),
            "endpoint.region",
            "us-east-1",
            "path.style.access",
            "true",
            "aws.credentials.provider",
            SimpleAWSCredentialsProvider.class.getName(),
            "access.key",
            KEY,
            "secret.key",
            SECRET,
            "retry.limit",
            "1",
            "buffer.dir",
            folder.resolve("buffers").toString(),
            "committer.staging.tmp.path",
            folder.resolve("staging").toString())
        .forEach((key, value) -> context.hadoopConfiguration().set("fs.s3a." + key, value));
  }

  private static IntWritable unlessThree(IntWritable number) {
    if (number.get() == 3) {
      throw new IllegalStateException("three");
    }
    return number;
  }

  private static void save(JavaPairRDD<Text, IntWritable> pairs, String name) {
    pairs.saveAsNewAPIHadoopFile(
        at(name), Text.class, IntWritable.class, SequenceFileOutputFormat.class);
  }

  private JavaPairRDD<Text, IntWritable> read(String name) {
    return context.sequenceFile(at(name), Text.class, IntWritable.class, 1);
  }

  private static void put(String name, String text) {
    store.putBlob(BUCKET, store.blobBuilder(name).payload(text).build());
  }

  private static String at(String name) {
    return "s3a://" + BUCKET + "/" + name;
  }
}
