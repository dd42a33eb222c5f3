// libraries: org.apache.avro:avro:1.12.1 org.apache.avro:avro-mapred:1.12.1
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.avro.mapreduce.AvroKeyInputFormat;
import org.apache.avro.mapreduce.AvroKeyOutputFormat;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/**
 * GenericRecords written and read through Avro's formats, then shuffled, cached and collected under
 * Kryo.
 */
public class AvroGeneric {
  static final Schema S =
      SchemaBuilder.record("Parcel")
          .fields()
          .requiredInt("id")
          .requiredString("depot")
          .name("tags")
          .type()
          .array()
          .items()
          .stringType()
          .noDefault()
          .endRecord();
  static final Schema B = SchemaBuilder.record("Blob").fields().requiredBytes("body").endRecord();

  static GenericRecord parcel(int i) {
    GenericRecord r = new GenericData.Record(S);
    r.put("id", i);
    r.put("depot", "d" + i % 2);
    r.put("tags", List.of("t" + i));
    return r;
  }

  @SuppressWarnings({"unchecked", "rawtypes"})
  public static void main(String[] a) throws Exception {
    try (JavaSparkContext sc =
        new JavaSparkContext(
            new SparkConf()
                .setMaster(a[0])
                .setAppName("x")
                .set("spark.task.maxFailures", "1")
                .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer"))) {
      Job job = Job.getInstance(sc.hadoopConfiguration());
      AvroJob.setOutputKeySchema(job, S);
      step(
          "save",
          () -> {
            sc.parallelize(List.of(1, 2, 3, 4), 2)
                .mapToPair(i -> new Tuple2<>(new AvroKey<>(parcel(i)), NullWritable.get()))
                .saveAsNewAPIHadoopFile(
                    a[1] + "/p",
                    AvroKey.class,
                    NullWritable.class,
                    AvroKeyOutputFormat.class,
                    job.getConfiguration());
            return "ok";
          });
      JavaPairRDD<AvroKey<GenericRecord>, NullWritable> raw =
          (JavaPairRDD)
              sc.newAPIHadoopFile(
                  a[1] + "/p",
                  AvroKeyInputFormat.class,
                  AvroKey.class,
                  NullWritable.class,
                  sc.hadoopConfiguration());
      JavaRDD<GenericRecord> reused = raw.map(t -> t._1().datum()),
          own = reused.map(r -> GenericData.get().deepCopy(r.getSchema(), r));
      step("read", () -> sorted(reused.map(Object::toString).collect()));
      step("collect", () -> sorted(own.collect().stream().map(Object::toString).toList()));
      step(
          "group",
          () ->
              new TreeMap<>(
                  own.groupBy(r -> r.get("depot").toString())
                      .mapValues(
                          g -> {
                            TreeSet<String> s = new TreeSet<>();
                            g.forEach(r -> s.add(r.get("id") + "" + r.get("tags")));
                            return s.toString();
                          })
                      .collectAsMap()));
      step(
          "reused record, repartition",
          () -> sorted(reused.repartition(2).map(r -> (Integer) r.get("id")).collect()));
      step(
          "reused record, serialized cache",
          () -> {
            JavaRDD<GenericRecord> c = reused.map(r -> r).persist(StorageLevel.MEMORY_ONLY_SER());
            c.count();
            return sorted(c.map(r -> (Integer) r.get("id")).collect());
          });
      fields(sc, own);
    }
  }

  static void fields(JavaSparkContext sc, JavaRDD<GenericRecord> own) {
    step(
        "array field",
        () ->
            sorted(own.map(r -> r.get("tags")).collect().stream().map(Object::toString).toList()));
    step("record as key", () -> own.union(own).distinct().count());
    step(
        "broadcast",
        () -> {
          Broadcast<GenericRecord> b = sc.broadcast(parcel(9));
          return sc.parallelize(List.of(1)).map(i -> b.value().get("depot").toString()).collect();
        });
    step(
        "bytes field",
        () ->
            sc.parallelize(List.of(1), 1)
                .map(
                    i -> {
                      GenericRecord r = new GenericData.Record(B);
                      r.put("body", java.nio.ByteBuffer.wrap(new byte[] {1, 2, 3}));
                      return r;
                    })
                .repartition(1)
                .map(r -> ((java.nio.ByteBuffer) r.get("body")).remaining())
                .collect());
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
