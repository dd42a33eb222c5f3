package org.apache.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.NoSuchElementException;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class SparkConfTest {
  private final SparkConf conf = new SparkConf(false);

  @Test
  void readsSystemPropertiesOnlyWhenAsked() {
    System.setProperty("spark.conf.test", "seen");
    try {
      assertThat(new SparkConf().get("spark.conf.test")).isEqualTo("seen");
      assertThat(new SparkConf(false).contains("spark.conf.test")).isFalse();
      assertThat(conf.clone().contains("spark.conf.test")).isFalse();
    } finally {
      System.clearProperty("spark.conf.test");
    }
  }

  @Test
  void copiesAreIndependent() {
    conf.set("a", "1");
    SparkConf cloned = conf.clone();
    SparkConf serialized = SerializationUtils.roundtrip(conf);
    conf.set("a", "2");

    assertThat(cloned.get("a")).isEqualTo("1");
    assertThat(serialized.get("a")).isEqualTo("1");
  }

  @Test
  void aBareNumberIsInTheUnitAskedForAndResultsRoundDown() {
    conf.set("bare", "3").set("size", "1536k").set("time", "1500ms");

    assertThat(conf.getSizeAsGb("bare")).isEqualTo(3);
    assertThat(conf.getSizeAsMb("size")).isEqualTo(1);
    assertThat(conf.getSizeAsBytes("size")).isEqualTo(1_572_864);
    assertThat(conf.getSizeAsKb("absent", "2m")).isEqualTo(2048);
    assertThat(conf.getTimeAsSeconds("bare")).isEqualTo(3);
    assertThat(conf.getTimeAsSeconds("time")).isEqualTo(1);
    assertThat(conf.getTimeAsMs("absent", "2min")).isEqualTo(120_000);
  }

  @Test
  void errorsNameTheKeyAndTheValue() {
    conf.set("spark.n", "ten");

    assertThatThrownBy(() -> conf.getInt("spark.n", 1))
        .isInstanceOf(NumberFormatException.class)
        .hasMessageContainingAll("spark.n", "ten");
    assertThatThrownBy(() -> conf.getLong("spark.n", 1))
        .isInstanceOf(NumberFormatException.class)
        .hasMessageContainingAll("spark.n", "ten");
    assertThatThrownBy(() -> conf.getSizeAsMb("spark.n"))
        .isInstanceOf(NumberFormatException.class)
        .hasMessageContainingAll("spark.n", "ten");
    assertThatThrownBy(() -> conf.getBoolean("spark.n", true))
        .isExactlyInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> conf.get("spark.absent"))
        .isInstanceOf(NoSuchElementException.class)
        .hasMessage("spark.absent");
    assertThatThrownBy(() -> conf.set("spark.n", null)).hasMessage("null value for spark.n");
  }

  @Test
  void aPrefixIsTakenOff() {
    conf.setExecutorEnv("TZ", "UTC").setMaster("local");

    assertThat(conf.getAllWithPrefix("spark.executorEnv."))
        .containsExactly(new Tuple2<>("TZ", "UTC"));
  }

  @Test
  void kryoClassesAddUp() {
    conf.registerKryoClasses(new Class<?>[] {String.class});
    conf.registerKryoClasses(new Class<?>[] {int[].class, String.class});

    assertThat(conf.get("spark.kryo.classesToRegister")).isEqualTo("java.lang.String,[I");
    assertThat(conf.get("spark.serializer")).endsWith("KryoSerializer");
  }

  @Test
  void theDebugStringHidesSecrets() {
    conf.setMaster("local")
        .set("spark.authenticate.secret", "hunter2")
        .set("spark.driver.extraJavaOptions", "-Dpassword=hunter2");

    assertThat(conf.toDebugString()).contains("spark.master=local").doesNotContain("hunter2");
  }
}
