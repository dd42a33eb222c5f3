package dev.firesteel.core.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import dev.firesteel.core.serializer.RecordSerializer;
import dev.firesteel.core.task.PermanentFailure;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.RangePartitioner;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class KeySamplerTest {
  private static final Partitioner HASHING = new HashPartitioner(4);

  private final RecordSerializer serializer =
      new RecordSerializer(Settings.empty(), KeySamplerTest.class::getClassLoader);

  enum Tier {
    FREE,
    BASIC,
    PLUS,
    PRO,
    TEAM,
    SITE
  }

  record Account(int id, Object detail) implements Serializable {}

  static final class WithoutHashCode implements Serializable {}

  static final class Counter implements Serializable {
    int value;

    @Override
    public boolean equals(Object other) {
      return other instanceof Counter that && that.value == value;
    }

    @Override
    public int hashCode() {
      return value;
    }
  }

  abstract static class Custom extends Partitioner {
    @Override
    public int numPartitions() {
      return 1000;
    }
  }

  static final class ByHashCode extends Custom {
    @Override
    public int getPartition(Object key) {
      return Math.floorMod(key.hashCode(), numPartitions());
    }
  }

  static final class ByName extends Custom {
    @Override
    public int getPartition(Object key) {
      return Math.floorMod(key.toString().hashCode(), numPartitions());
    }
  }

  static final class AtRandom extends Custom {
    @Override
    public int getPartition(Object key) {
      return ThreadLocalRandom.current().nextInt(2);
    }
  }

  static final class InTurn extends Custom {
    int next;

    @Override
    public int getPartition(Object key) {
      return next++ % numPartitions();
    }
  }

  /** Loads this test's classes afresh, so that their enums hash as they would in another JVM. */
  private static final class Elsewhere extends ClassLoader {
    Elsewhere() {
      super(KeySamplerTest.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (!name.startsWith(KeySamplerTest.class.getName())) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      try (var input = getResourceAsStream(name.replace('.', '/') + ".class")) {
        byte[] code = input.readAllBytes();
        return defineClass(name, code, 0, code.length);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private byte[] samples(Partitioner partitioner, int count, IntFunction<Object> key) {
    KeySampler sampler = new KeySampler(partitioner, serializer);
    for (int i = 0; i < count; i++) {
      sampler.offer(key.apply(i));
    }
    return sampler.samples();
  }

  private static void verifyElsewhere(byte[] samples) {
    ClassLoader elsewhere = new Elsewhere();
    KeySampler.verify(samples, new RecordSerializer(Settings.empty(), () -> elsewhere));
  }

  private static Tier tier(int number) {
    return Tier.values()[number % Tier.values().length];
  }

  @Test
  void reportsNothingForKeysThatHashAlikeEverywhere() {
    List<Object> keys =
        Arrays.asList(null, 1, 1L, "a", Tier.PRO, new Tuple2<>(Tier.PRO, List.of(1.5, Tier.FREE)));

    assertThat(samples(HASHING, keys.size(), keys::get)).isEmpty();
  }

  @Test
  void acceptsAUsersStableHashFromFewSamples() {
    byte[] samples = samples(HASHING, 100_000, i -> new Account(i, "name" + i));

    assertThat(samples.length).isBetween(1, 2000);
    assertThatCode(() -> verifyElsewhere(samples)).doesNotThrowAnyException();
  }

  @Test
  void refusesARecordThatHoldsAnEnumOnlyWhereItsHashDiffers() {
    byte[] samples = samples(HASHING, 10, i -> new Tuple2<>(i, new Account(i, tier(i))));

    assertThatCode(() -> KeySampler.verify(samples, serializer)).doesNotThrowAnyException();
    assertThatThrownBy(() -> verifyElsewhere(samples))
        .isInstanceOf(PermanentFailure.class)
        .hasMessageContainingAll(Account.class.getName(), "name()");
  }

  @Test
  void findsOneUnstableKeyAmongMany() {
    for (Object rare :
        List.of(
            Tier.PRO,
            new int[1],
            new WithoutHashCode(),
            List.of("a", Tier.PRO),
            new Account(1, Map.of(1, Tier.PRO)))) {
      byte[] samples =
          samples(
              HASHING,
              50_000,
              i -> new Account(i, i == 43_210 ? rare : i % 2 == 0 ? null : List.of("b")));

      assertThatThrownBy(() -> verifyElsewhere(samples)).hasMessageContaining("Account");
    }
  }

  @Test
  void refusesIdentityHashesEvenInOneJvm() {
    byte[] samples = samples(HASHING, 1, i -> new WithoutHashCode());

    assertThatThrownBy(() -> KeySampler.verify(samples, serializer))
        .hasMessageContaining("WithoutHashCode");
  }

  @Test
  void acceptsAKeyObjectThatIsReused() {
    Counter reused = new Counter();
    byte[] samples =
        samples(
            HASHING,
            100,
            i -> {
              reused.value = i;
              return reused;
            });

    assertThat(samples).isNotEmpty();
    assertThatCode(() -> verifyElsewhere(samples)).doesNotThrowAnyException();
  }

  @Test
  void keepsItsReportSmallWhenKeysAreLarge() {
    assertThat(samples(HASHING, 300, i -> new Account(i, "x".repeat(40_000))).length)
        .isBetween(40_000, 66_000);
  }

  @Test
  void refusesAPartitionerThatHashesAnEnum() {
    byte[] samples = samples(new ByHashCode(), 100, KeySamplerTest::tier);

    assertThatThrownBy(() -> verifyElsewhere(samples))
        .isInstanceOf(PermanentFailure.class)
        .hasMessageContainingAll("ByHashCode", "Tier");
  }

  @Test
  void acceptsOtherPartitionersAndLeavesTheirStateAlone() {
    InTurn inTurn = new InTurn();
    for (Partitioner partitioner :
        List.of(
            new ByName(),
            new AtRandom(),
            inTurn,
            new RangePartitioner<>(List.of(Tier.PLUS), null, true))) {
      byte[] samples = samples(partitioner, 100, KeySamplerTest::tier);

      assertThatCode(() -> verifyElsewhere(samples)).doesNotThrowAnyException();
    }
    assertThat(inTurn.next).isZero();
    assertThat(samples(new ByHashCode(), 100, i -> new Account(i, "no enum"))).isEmpty();
  }
}
