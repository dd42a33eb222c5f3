package dev.firesteel.core.serializer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

class ReleasedCheckpointTest {
  @ParameterizedTest
  @ValueSource(strings = {"java", "kryo", "kryo-registered"})
  void opensWhatTheFirstReleaseWrote(String kind) throws Exception {
    Path folder = Path.of(getClass().getResource("checkpoints-0.1.0/" + kind).toURI());
    List<Object> values = ReleasedRecords.values(kind);

    try (JavaSparkContext context = new JavaSparkContext(ReleasedRecords.conf(kind))) {
      JavaRDD<Tuple2<Long, Iterable<Object>>> stored = context.checkpointFile(folder.toString());

      assertThat(stored.partitioner().get()).isEqualTo(new HashPartitioner(2));
      assertThat(stored.collect())
          .hasSameSizeAs(values)
          .allSatisfy(
              group -> assertThat(group._2()).containsExactly(values.get(group._1().intValue())))
          .extracting(Tuple2::_1)
          .doesNotHaveDuplicates();
    }
  }
}
