// libraries: org.apache.parquet:parquet-avro:1.15.2
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.mapreduce.Job;
import org.apache.parquet.avro.AvroParquetInputFormat;
import org.apache.parquet.avro.AvroParquetOutputFormat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * Parquet written and read through its Hadoop formats, which come in the application's jars, with
 * null keys and a pushed-down filter.
 */
public class ParquetRoundTrip {
  static final Schema S =
      SchemaBuilder.record("Trip").fields().requiredInt("id").optionalString("stop").endRecord();

  @SuppressWarnings({"unchecked", "rawtypes"})
  public static void main(String[] a) throws Exception {
    try (JavaSparkContext sc =
        new JavaSparkContext(
            new SparkConf()
                .setMaster(a[0])
                .setAppName("x")
                .set("spark.task.maxFailures", "1")
                .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer"))) {
      for (CompressionCodecName codec :
          List.of(
              CompressionCodecName.SNAPPY, CompressionCodecName.ZSTD, CompressionCodecName.GZIP)) {
        String dir = a[1] + "/" + codec;
        step(
            codec + " save",
            () -> {
              Job job = Job.getInstance();
              AvroParquetOutputFormat.setSchema(job, S);
              ParquetOutputFormat.setCompression(job, codec);
              sc.parallelize(List.of(1, 2, 3, 4), 2)
                  .mapToPair(
                      i -> {
                        GenericRecord r = new GenericData.Record(S);
                        r.put("id", i);
                        r.put("stop", i == 4 ? null : "s" + i);
                        return new Tuple2<Void, GenericRecord>(null, r);
                      })
                  .saveAsNewAPIHadoopFile(
                      dir,
                      Void.class,
                      GenericRecord.class,
                      AvroParquetOutputFormat.class,
                      job.getConfiguration());
              return sorted(
                  Arrays.stream(new File(dir).list()).filter(n -> !n.endsWith(".crc")).toList());
            });
        Job job = Job.getInstance();
        ParquetInputFormat.setFilterPredicate(
            job.getConfiguration(), FilterApi.gt(FilterApi.intColumn("id"), 1));
        JavaPairRDD<Void, GenericRecord> in =
            sc.newAPIHadoopFile(
                dir,
                (Class) AvroParquetInputFormat.class,
                Void.class,
                GenericRecord.class,
                job.getConfiguration());
        step(codec + " read", () -> sorted(in.values().map(Object::toString).collect()));
        if (codec == CompressionCodecName.SNAPPY) {
          step(
              "shuffled", () -> sorted(in.values().repartition(2).map(Object::toString).collect()));
        }
      }
    }
  }

  static void step(String name, java.util.concurrent.Callable<Object> body) {
    try {
      System.out.println(name + ": " + body.call());
    } catch (Throwable e) {
      e.printStackTrace();
      Throwable r = e;
      while (r.getCause() != null) {
        r = r.getCause();
      }
      System.out.println(
          name
              + ": FAILED "
              + String.valueOf(e).lines().findFirst().get()
              + (r == e ? "" : " <- " + String.valueOf(r).lines().findFirst().get()));
    }
  }

  static <T extends Comparable<T>> List<T> sorted(Collection<T> c) {
    List<T> l = new ArrayList<>(c);
    Collections.sort(l);
    return l;
  }
}
