package dev.firesteel.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.io.StringReader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.db.DBConfiguration;
import org.apache.hadoop.mapreduce.lib.db.DBInputFormat;
import org.apache.hadoop.mapreduce.lib.db.DBWritable;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** Readers that refill one object for every record, and the places that keep records. */
@SuppressWarnings({"unchecked", "rawtypes"}) // A class literal has no type arguments.
class ReusedRecordsTest {
  private static final List<Integer> IDS = IntStream.range(0, 12).boxed().toList();

  private final JavaSparkContext context = Fixtures.context("local[2]");

  @TempDir Path folder;
  private String url;
  private Connection database;

  /** As is usual, it leaves Writable's methods empty. */
  public static class Row implements Writable, DBWritable {
    int id;

    @Override
    public void readFields(ResultSet result) throws SQLException {
      id = result.getInt(1);
    }

    @Override
    public void readFields(DataInput in) throws IOException {}

    @Override
    public void write(PreparedStatement statement) {}

    @Override
    public void write(DataOutput out) throws IOException {}
  }

  public static final class Grade implements Serializable {
    private static final long serialVersionUID = 1L;
    static final Grade BEST = new Grade(1);

    final int rank;

    private Grade(int rank) {
      this.rank = rank;
    }
  }

  /** Its array is refilled too, and makes it too much to copy on the way in. */
  public static class DeepRow extends Row implements Serializable, Comparable<DeepRow> {
    private static final long serialVersionUID = 1L;

    final int[] cell = new int[1];
    final Grade grade = Grade.BEST;

    @Override
    public void readFields(ResultSet result) throws SQLException {
      cell[0] = result.getInt(1);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      cell[0] = in.readInt();
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeInt(cell[0]);
    }

    int id() {
      return cell[0];
    }

    @Override
    public int compareTo(DeepRow other) {
      return Integer.compare(id(), other.id());
    }
  }

  public static final class StreamRow extends Row {
    StringReader text;

    @Override
    public void readFields(ResultSet result) throws SQLException {
      super.readFields(result);
      text = new StringReader("");
    }
  }

  /** Gives each line's number in one array, which is no Writable. It counts them in a counter. */
  public static final class OneArrayFormat extends TextInputFormat {
    @Override
    public RecordReader createRecordReader(InputSplit split, TaskAttemptContext attempt) {
      RecordReader<?, ?> lines = super.createRecordReader(split, attempt);
      long[] number = new long[1];
      return new RecordReader<Object, long[]>() {
        @Override
        public void initialize(InputSplit split, TaskAttemptContext attempt)
            throws IOException, InterruptedException {
          lines.initialize(split, attempt);
        }

        @Override
        public boolean nextKeyValue() throws IOException, InterruptedException {
          number[0] = attempt.getCounter(TaskCounter.class.getName(), "SPILLED_RECORDS").getValue();
          attempt.getCounter(TaskCounter.SPILLED_RECORDS).increment(1);
          return lines.nextKeyValue();
        }

        @Override
        public Object getCurrentKey() {
          return null;
        }

        @Override
        public long[] getCurrentValue() {
          return number;
        }

        @Override
        public float getProgress() {
          return 0;
        }

        @Override
        public void close() throws IOException {
          lines.close();
        }
      };
    }
  }

  record Wrapped(Object inside) {}

  @BeforeEach
  void openDatabase() throws SQLException {
    url = "jdbc:h2:mem:" + folder.getFileName();
    database = DriverManager.getConnection(url);
  }

  @AfterEach
  void stop() throws SQLException {
    context.stop();
    database.close();
  }

  @Test
  void aSimpleWritableIsWholeAndItsRecordsOwn() {
    JavaRDD<Row> rows = rows(Row.class);

    assertThat(rows.map(row -> row.id).collect()).isEqualTo(IDS);
    assertThat(rows.mapPartitions(all -> listOf(all).iterator()).map(row -> row.id).collect())
        .isEqualTo(IDS);
  }

  @Test
  void aRowThatWouldArriveEmptyIsNotSent() {
    JavaRDD<Row> rows = rows(Row.class);

    assertThatThrownBy(rows::collect).hasMessageContainingAll(Row.class.getName(), "`id`");
    assertThatThrownBy(() -> rows.repartition(2).count()).hasMessageContaining("`id`");
    assertThat(rows.cache().map(row -> row.id).collect()).isEqualTo(IDS);
  }

  @Test
  void everyWritableOfASequenceFileIsItsRecordsOwn() {
    String out = folder.resolve("out").toString();
    rows(DeepRow.class)
        .mapToPair(row -> new Tuple2<>(NullWritable.get(), row))
        .saveAsNewAPIHadoopFile(
            out, NullWritable.class, DeepRow.class, SequenceFileOutputFormat.class);
    JavaPairRDD<NullWritable, DeepRow> read =
        context.newAPIHadoopFile(
            out,
            (Class) SequenceFileInputFormat.class,
            NullWritable.class,
            DeepRow.class,
            new Configuration());

    assertThat(ids(read.values().mapPartitions(all -> listOf(all).iterator()))).isEqualTo(IDS);
  }

  @Test
  void cachesAndListsKeepEachRecord() {
    JavaRDD<DeepRow> rows = rows(DeepRow.class);

    assertThat(ids(rows.union(rows).coalesce(1).cache()).subList(12, 24)).isEqualTo(IDS);
    assertThat(ids(rows.map(row -> row).persist(StorageLevel.MEMORY_ONLY_SER()))).isEqualTo(IDS);
    assertThat(ids(rows.glom().flatMap(List::iterator))).isEqualTo(IDS);
    assertThat(rows.collect()).map(DeepRow::id).isEqualTo(IDS);
    assertThat(rows.take(2)).map(DeepRow::id).containsExactly(0, 1);
    assertThat(ids(context.parallelize(List.of(0), 1).cartesian(rows).values())).isEqualTo(IDS);
  }

  @Test
  void actionsCompareAndGatherDistinctRecords() {
    JavaRDD<DeepRow> rows = rows(DeepRow.class);

    assertThat(rows.reduce((first, later) -> first).id()).isZero();
    assertThat(rows.takeOrdered(3)).map(DeepRow::id).containsExactly(0, 1, 2);
    assertThat(
            rows.aggregate(
                new ArrayList<DeepRow>(),
                (list, row) -> list.add(row) ? list : null,
                (list, more) -> list.addAll(more) ? list : null))
        .map(DeepRow::id)
        .isEqualTo(IDS);
  }

  @Test
  void keyedOperationsSeeDistinctRecords() {
    JavaPairRDD<Integer, DeepRow> keyed = rows(DeepRow.class).keyBy(row -> row.id() / 6);

    assertThat(keyed.reduceByKey((first, later) -> first).mapValues(DeepRow::id).collectAsMap())
        .isEqualTo(Map.of(0, 0, 1, 6));
    assertThat(keyed.reduceByKeyLocally((first, later) -> first).get(1).id()).isEqualTo(6);
    assertThat(ids(keyed.groupByKey(1).values().flatMap(Iterable::iterator))).isEqualTo(IDS);
    JavaRDD<DeepRow> sorted = rows(DeepRow.class).sortBy(row -> row, true, 3);
    assertThat(ids(sorted)).isEqualTo(IDS);
    assertThat(sorted.glom().map(List::size).collect()).containsExactly(4, 4, 4);
  }

  @Test
  void aPartIsCopiedOutOfWhateverWrapsIt() {
    JavaRDD<Wrapped> wrapped =
        rows(DeepRow.class)
            .map(row -> new Wrapped(Arrays.asList(Optional.of(Map.of("cell", row.cell)))))
            .cache();

    assertThat(
            wrapped
                .map(outer -> (List<Optional<Map<String, int[]>>>) outer.inside())
                .map(list -> list.get(0).orElseThrow().get("cell")[0])
                .collect())
        .isEqualTo(IDS);
  }

  @Test
  void aCopySharesConstantsAndWhatTheReaderDoesNotOwn() {
    int[] table = new int[3];

    assertThat(
            rows(DeepRow.class)
                .map(row -> new Tuple2<>(row, table))
                .glom()
                .map(
                    all ->
                        all.get(0)._1().grade == Grade.BEST && all.get(0)._2() == all.get(9)._2())
                .collect())
        .containsExactly(true);
  }

  @Test
  void whatCannotBeCopiedStreamsButIsNotKept() {
    JavaRDD<StreamRow> rows = rows(StreamRow.class);

    assertThat(rows.map(row -> row.id).cache().collect()).isEqualTo(IDS);
    assertThatThrownBy(() -> rows.cache().count())
        .hasMessageContainingAll("reuses one " + StreamRow.class.getName(), "Map each record");
  }

  @Test
  void overwritingAKeptObjectThatIsNoWritableFailsTheJob() {
    String in = folder.resolve("in").toString();
    context.parallelize(IDS, 1).saveAsTextFile(in);
    JavaPairRDD<Object, long[]> numbers =
        context.newAPIHadoopFile(
            in, (Class) OneArrayFormat.class, Object.class, long[].class, new Configuration());

    assertThat(numbers.map(pair -> (int) pair._2()[0]).cache().collect()).isEqualTo(IDS);
    assertThat(numbers.values().filter(n -> n[0] > 8).cache().map(n -> n[0]).collect())
        .containsExactly(9L, 10L, 11L);
    assertThatThrownBy(() -> numbers.cache().count()).hasMessageContaining("reuses one long[]");
  }

  private <R extends Row> JavaRDD<R> rows(Class<R> type) {
    Configuration conf = new Configuration();
    conf.setInt("mapreduce.job.maps", 1);
    DBConfiguration.configureDB(conf, "org.h2.Driver", url);
    DBConfiguration query = new DBConfiguration(conf);
    query.setInputClass(type);
    query.setInputQuery("select x from system_range(0, 11)");
    query.setInputCountQuery("select 12");
    return context
        .newAPIHadoopRDD(conf, (Class) DBInputFormat.class, LongWritable.class, type)
        .values();
  }

  private static List<Integer> ids(JavaRDD<DeepRow> rows) {
    return rows.map(DeepRow::id).collect();
  }

  private static <T> List<T> listOf(Iterator<T> records) {
    List<T> all = new ArrayList<>();
    records.forEachRemaining(all::add);
    return all;
  }
}
