package org.apache.spark.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkSessionTest {
  private final SparkContext context =
      new SparkContext(new SparkConf().setMaster("local").setAppName("session"));
  private final SparkSession session =
      SparkSession.builder().sparkContext(context).config("spark.shop", 7).getOrCreate();

  @AfterEach
  void stop() {
    session.stop();
  }

  @Test
  void readsTheLinesOfSeveralFiles(@TempDir Path folder) throws IOException {
    Path first = Files.writeString(folder.resolve("first"), "a\r\nb\n");
    Path second = Files.writeString(folder.resolve("second"), "c");

    assertThat(session.read().textFile(first.toString(), second.toString()).javaRDD().collect())
        .containsExactly("a", "b", "c");
  }

  @Test
  void keepsItsOwnSettingsAndStopsItsContext() {
    assertThat(session.conf().get("spark.app.name")).isEqualTo("session");
    assertThat(session.conf().get("spark.shop")).isEqualTo("7");
    assertThat(context.getConf().contains("spark.shop")).isFalse();
    assertThat(SparkSession.builder().sparkContext(context).getOrCreate()).isSameAs(session);

    session.close();

    assertThat(context.isStopped()).isTrue();
  }

  @Test
  void saysAtOnceThatThereIsNoSql() {
    for (ThrowingCallable call :
        List.<ThrowingCallable>of(
            () -> session.sql("select 1"),
            () -> session.range(3),
            () -> session.read().parquet("absent"),
            () -> session.read().textFile("absent").show())) {
      assertThatThrownBy(call)
          .isInstanceOf(UnsupportedOperationException.class)
          .hasMessageContaining("no SQL");
    }
  }
}
