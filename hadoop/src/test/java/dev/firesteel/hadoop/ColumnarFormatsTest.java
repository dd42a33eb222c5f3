package dev.firesteel.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.mapred.AvroInputFormat;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapred.AvroWrapper;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.avro.mapreduce.AvroKeyInputFormat;
import org.apache.avro.mapreduce.AvroKeyOutputFormat;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.orc.TypeDescription;
import org.apache.orc.mapred.OrcList;
import org.apache.orc.mapred.OrcMap;
import org.apache.orc.mapred.OrcStruct;
import org.apache.orc.mapred.OrcTimestamp;
import org.apache.orc.mapreduce.OrcInputFormat;
import org.apache.orc.mapreduce.OrcOutputFormat;
import org.apache.parquet.avro.AvroParquetInputFormat;
import org.apache.parquet.avro.AvroParquetOutputFormat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.ContextUtil;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import scala.Tuple2;

/** Parquet, Avro and ORC, through their own libraries' formats. */
@SuppressWarnings({"unchecked", "rawtypes"}) // A class literal has no type arguments.
class ColumnarFormatsTest {
  private static final List<Integer> IDS = IntStream.range(0, 40).boxed().toList();
  private static final Schema PARCEL =
      new Schema.Parser()
          .parse(
              """
              {"type": "record", "name": "Parcel", "fields": [
                {"name": "id", "type": "int"},
                {"name": "depot", "type": "string"},
                {"name": "tags", "type": {"type": "array", "items": "string"}},
                {"name": "sizes", "type": {"type": "map", "values": "int"}},
                {"name": "label", "type": "bytes"}]}
              """);
  private static final String ROW =
      "struct<id:int,depot:string,tags:array<string>,sizes:map<string,int>,sent:timestamp>";

  private final JavaSparkContext context = Fixtures.context("local[2]");

  @TempDir Path folder;

  @AfterEach
  void stop() {
    context.stop();
  }

  @ParameterizedTest
  @EnumSource(names = {"SNAPPY", "ZSTD"})
  void parquetComesBackFiltered(CompressionCodecName codec) throws IOException {
    Job job = Job.getInstance(context.hadoopConfiguration());
    AvroParquetOutputFormat.setSchema(job, PARCEL);
    ParquetOutputFormat.setCompression(job, codec);
    context
        .parallelize(IDS, 2)
        .mapToPair(id -> new Tuple2<>(null, parcel(id)))
        .saveAsNewAPIHadoopFile(
            out(),
            Void.class,
            GenericRecord.class,
            AvroParquetOutputFormat.class,
            job.getConfiguration());
    Configuration filtered = new Configuration();
    ParquetInputFormat.setFilterPredicate(filtered, FilterApi.gt(FilterApi.intColumn("id"), 4));

    JavaPairRDD<Void, GenericRecord> read =
        context.newAPIHadoopFile(
            out(), (Class) AvroParquetInputFormat.class, Void.class, GenericRecord.class, filtered);

    assertThat(cachedTexts(read.values())).isEqualTo(parcelTexts().subList(5, IDS.size()));
  }

  @Test
  void parquetFindsWorkingCounters() {
    JobConf job = new JobConf();
    Attempt.nameJob(job);
    Attempt attempt = Attempt.of(job, TaskType.MAP, 0, 0);

    ContextUtil.getCounter(attempt, "parquet", "bytesread").increment(7);

    assertThat(attempt.reporter().getCounter("parquet", "bytesread").getValue()).isEqualTo(7);
  }

  @Test
  void avrosReusedRecordsAreCachedWhole() throws IOException {
    saveAvro();
    JavaPairRDD<AvroWrapper<GenericRecord>, NullWritable> old =
        context.hadoopFile(
            out(), (Class) AvroInputFormat.class, AvroWrapper.class, NullWritable.class);

    assertThat(cachedTexts(readAvro())).isEqualTo(parcelTexts());
    assertThat(cachedTexts(old.map(pair -> pair._1().datum()))).isEqualTo(parcelTexts());
  }

  @Test
  void theFieldsOfAvrosRecordsAreSafeAsKeysAndInLists() throws IOException {
    saveAvro();

    assertThat(
            readAvro()
                .mapToPair(parcel -> new Tuple2<>(parcel.get("depot"), 1))
                .reduceByKey(Integer::sum)
                .mapToPair(count -> new Tuple2<>(count._1().toString(), count._2()))
                .collectAsMap())
        .isEqualTo(Map.of("d0", 14, "d1", 13, "d2", 13));
    assertThat(cachedTexts(readAvro().map(parcel -> List.of(parcel.get("tags")))))
        .isEqualTo(IDS.stream().map(id -> "[[t" + id + "]]").toList());
  }

  @Test
  void orcsReusedRowsAreCachedWhole() {
    Configuration conf = new Configuration();
    conf.set("orc.mapred.output.schema", ROW);
    context
        .parallelize(IDS, 2)
        .mapToPair(id -> new Tuple2<>(NullWritable.get(), row(id)))
        .saveAsNewAPIHadoopFile(
            out(), NullWritable.class, OrcStruct.class, OrcOutputFormat.class, conf);
    JavaPairRDD<NullWritable, OrcStruct> rows =
        context.newAPIHadoopFile(
            out(), (Class) OrcInputFormat.class, NullWritable.class, OrcStruct.class, conf);
    JavaPairRDD<NullWritable, OrcStruct> old =
        context.hadoopFile(
            out(),
            (Class) org.apache.orc.mapred.OrcInputFormat.class,
            NullWritable.class,
            OrcStruct.class);

    List<String> expected = IDS.stream().map(id -> row(id).toString()).toList();
    assertThat(cachedTexts(rows.values())).isEqualTo(expected);
    assertThat(cachedTexts(old.values())).isEqualTo(expected);
    assertThat(rows.map(row -> row._2().getFieldValue("depot")).countByValue())
        .isEqualTo(Map.of(new Text("d0"), 14L, new Text("d1"), 13L, new Text("d2"), 13L));
  }

  private void saveAvro() throws IOException {
    Job job = Job.getInstance();
    AvroJob.setOutputKeySchema(job, PARCEL);
    context
        .parallelize(IDS, 2)
        .mapToPair(id -> new Tuple2<>(new AvroKey<>(parcel(id)), NullWritable.get()))
        .saveAsNewAPIHadoopFile(
            out(),
            AvroKey.class,
            NullWritable.class,
            AvroKeyOutputFormat.class,
            job.getConfiguration());
  }

  private JavaRDD<GenericRecord> readAvro() {
    JavaPairRDD<AvroKey<GenericRecord>, NullWritable> pairs =
        context.newAPIHadoopFile(
            out(),
            (Class) AvroKeyInputFormat.class,
            AvroKey.class,
            NullWritable.class,
            new Configuration());
    return pairs.map(pair -> pair._1().datum());
  }

  private static List<String> cachedTexts(JavaRDD<?> records) {
    records.cache().count();
    return records.map(Object::toString).collect();
  }

  private static List<String> parcelTexts() {
    return IDS.stream().map(id -> parcel(id).toString()).toList();
  }

  private static GenericRecord parcel(int id) {
    GenericRecord parcel = new GenericData.Record(PARCEL);
    parcel.put("id", id);
    parcel.put("depot", "d" + id % 3);
    parcel.put("tags", List.of("t" + id));
    parcel.put("sizes", Map.of("s" + id, id));
    parcel.put("label", ByteBuffer.wrap(new byte[] {(byte) ('0' + id)}));
    return parcel;
  }

  private static OrcStruct row(int id) {
    OrcStruct row = (OrcStruct) OrcStruct.createValue(TypeDescription.fromString(ROW));
    row.setFieldValue("id", new IntWritable(id));
    row.setFieldValue("depot", new Text("d" + id % 3));
    ((OrcList<Text>) row.getFieldValue("tags")).add(new Text("t" + id));
    ((OrcMap<Text, IntWritable>) row.getFieldValue("sizes"))
        .put(new Text("s" + id), new IntWritable(id));
    row.setFieldValue("sent", new OrcTimestamp(1_700_000_000_000L + id));
    return row;
  }

  private String out() {
    return folder.resolve("out").toString();
  }
}
