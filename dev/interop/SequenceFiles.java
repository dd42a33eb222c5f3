import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Writes sequence files and compressed text, or checks those that the other engine wrote. */
public final class SequenceFiles {
  private static final int RECORDS = 50_000;
  private static final List<Class<? extends CompressionCodec>> CODECS =
      List.of(
          DefaultCodec.class, GzipCodec.class, BZip2Codec.class, Lz4Codec.class, SnappyCodec.class);

  private SequenceFiles() {}

  /** Takes {@code write} or {@code read}, and a folder. */
  public static void main(String[] arguments) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < RECORDS; i++) {
      lines.add("clé " + i + "=" + -i);
    }
    try (JavaSparkContext context = new JavaSparkContext("local[2]", "sequence files")) {
      if (arguments[0].equals("write")) {
        write(context, lines, arguments[1]);
      } else {
        read(context, lines, arguments[1]);
      }
    }
  }

  private static void write(JavaSparkContext context, List<String> lines, String folder) {
    JavaPairRDD<Text, IntWritable> pairs =
        context
            .parallelize(lines, 2)
            .map(line -> line.split("="))
            .mapToPair(
                parts ->
                    new Tuple2<>(new Text(parts[0]), new IntWritable(Integer.parseInt(parts[1]))));
    pairs.saveAsHadoopFile(
        folder + "/plain", Text.class, IntWritable.class, SequenceFileOutputFormat.class);
    pairs.saveAsNewAPIHadoopFile(
        folder + "/new-api",
        Text.class,
        IntWritable.class,
        org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat.class);
    for (Class<? extends CompressionCodec> codec : CODECS) {
      String path = folder + "/" + codec.getSimpleName();
      pairs.saveAsHadoopFile(
          path, Text.class, IntWritable.class, SequenceFileOutputFormat.class, codec);
      context.parallelize(lines, 2).saveAsTextFile(path + "-text", codec);
    }
  }

  private static void read(JavaSparkContext context, List<String> lines, String folder) {
    List<String> names = new ArrayList<>(List.of("plain", "new-api"));
    for (Class<?> codec : CODECS) {
      String name = codec.getSimpleName();
      names.add(name);
      report(name + " text", lines, context.textFile(folder + "/" + name + "-text", 5).collect());
    }
    for (String name : names) {
      report(
          name + " sequence file",
          lines,
          context
              .sequenceFile(folder + "/" + name, Text.class, IntWritable.class, 5)
              .map(pair -> pair._1() + "=" + pair._2())
              .collect());
    }
  }

  /** Spark lists a folder in no fixed order. */
  private static void report(String what, List<String> written, List<String> read) {
    if (!written.stream().sorted().toList().equals(read.stream().sorted().toList())) {
      throw new AssertionError(what + " differs");
    }
    System.out.println("EQUAL " + what + ", " + read.size() + " records");
  }
}
