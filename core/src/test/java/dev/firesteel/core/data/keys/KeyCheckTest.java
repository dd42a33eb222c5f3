package dev.firesteel.core.data.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.memory.FakeTask;
import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.task.PermanentFailure;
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

class KeyCheckTest {
  private static final Partitioner HASHING = new HashPartitioner(1 << 30);

  private final RecordSerializer serializer =
      new RecordSerializer(Settings.empty(), KeyCheckTest.class::getClassLoader);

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
      super(KeyCheckTest.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (!name.startsWith(KeyCheckTest.class.getName())) {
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

  private KeySamples samples(Partitioner partitioner, int count, IntFunction<Object> key) {
    KeySampler sampler = new KeySampler(partitioner, serializer, 1000);
    try (FakeTask task = new FakeTask()) {
      for (int i = 0; i < count; i++) {
        sampler.offer(key.apply(i));
      }
      return sampler.finish(task);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void verify(RecordSerializer in, KeySamples... maps) {
    KeyCheck check =
        new KeyCheck(in, maps[0].partitioner().length == 0 ? HASHING.numPartitions() : 0);
    Arrays.stream(maps).forEach(samples -> check.verify(samples, new FakeTask()));
  }

  private static void verifyElsewhere(KeySamples samples) {
    if (samples != null) {
      ClassLoader elsewhere = new Elsewhere();
      verify(new RecordSerializer(Settings.empty(), () -> elsewhere), samples);
    }
  }

  private static Tier tier(int number) {
    return Tier.values()[number % Tier.values().length];
  }

  @Test
  void reportsNothingForKeysThatHashAlikeEverywhere() {
    List<Object> keys =
        Arrays.asList(null, 1, 1L, "a", Tier.PRO, new Tuple2<>(Tier.PRO, List.of(1.5, Tier.FREE)));

    assertThat(samples(HASHING, keys.size(), keys::get)).isNull();
  }

  @Test
  void acceptsAUsersStableHashFromFewSamples() {
    KeySamples samples = samples(HASHING, 100_000, i -> new Account(i, "name" + i));

    assertThat(samples.keys().length).isBetween(1, 2000);
    assertThatCode(() -> verifyElsewhere(samples)).doesNotThrowAnyException();
  }

  @Test
  void refusesARecordThatHoldsAnEnumOnlyWhereItsHashDiffers() {
    KeySamples samples = samples(HASHING, 10, i -> new Tuple2<>(i, new Account(i, tier(i))));

    assertThatCode(() -> verify(serializer, samples)).doesNotThrowAnyException();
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
      KeySamples samples =
          samples(
              HASHING,
              50_000,
              i -> new Account(i, i == 43_210 ? rare : i % 2 == 0 ? null : List.of("b")));

      assertThatThrownBy(() -> verifyElsewhere(samples)).hasMessageContaining("Account");
    }
  }

  @Test
  void refusesIdentityHashesEvenInOneJvm() {
    KeySamples samples = samples(HASHING, 1, i -> new WithoutHashCode());

    assertThatThrownBy(() -> verify(serializer, samples)).hasMessageContaining("WithoutHashCode");
  }

  @Test
  void acceptsAKeyObjectThatIsReused() {
    Counter reused = new Counter();
    KeySamples samples =
        samples(
            HASHING,
            100,
            i -> {
              reused.value = i;
              return reused;
            });

    assertThat(samples).isNotNull();
    assertThatCode(() -> verifyElsewhere(samples)).doesNotThrowAnyException();
  }

  @Test
  void keepsItsReportSmallWhenKeysAreLarge() {
    assertThat(samples(HASHING, 300, i -> new Account(i, "x".repeat(40_000))).keys().length)
        .isBetween(40_000, 66_000);
  }

  @Test
  void refusesAPartitionerThatHashesAnEnum() {
    KeySamples samples = samples(new ByHashCode(), 100, KeyCheckTest::tier);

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
      KeySamples samples = samples(partitioner, 100, KeyCheckTest::tier);

      assertThatCode(() -> verifyElsewhere(samples)).doesNotThrowAnyException();
    }
    assertThat(inTurn.next).isZero();
    verifyElsewhere(samples(new ByHashCode(), 100, i -> new Account(i, "no enum")));
  }

  /** Its hash is an enum's only for a few names. */
  record Name(String text) implements Serializable {
    @Override
    public boolean equals(Object other) {
      return other instanceof Name that && that.text.equals(text);
    }

    @Override
    public int hashCode() {
      return text.startsWith("#") ? Tier.valueOf(text.substring(1)).hashCode() : text.hashCode();
    }
  }

  static final class Remembering implements Serializable {
    final Tier tier;
    int hash;

    Remembering(Tier tier, int hash) {
      this.tier = tier;
      this.hash = hash;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Remembering that && that.tier == tier;
    }

    @Override
    public int hashCode() {
      if (hash == 0) {
        hash = tier.hashCode();
      }
      return hash;
    }
  }

  @Test
  void placesEveryKeyThatArrivesAgain() {
    KeyCheck check = new KeyCheck(serializer, HASHING.numPartitions());
    Name key = new Name("#PRO");
    assertThat(check.arrived(key, HASHING.getPartition(key))).isTrue();
    assertThatThrownBy(() -> check.arrived(key, HASHING.getPartition(key) ^ 1))
        .isInstanceOf(PermanentFailure.class)
        .hasMessageContaining("Name");
  }

  @Test
  void samplesAKeyThatLooksLikeTheRest() {
    KeySamples samples =
        samples(HASHING, 50_000, i -> new Name(i == 43_210 ? "#PRO" : "n" + i % 50));
    assertThatThrownBy(() -> verifyElsewhere(samples)).hasMessageContaining("Name");
    KeySamples custom = samples(new ByHashCode(), 20, i -> new Name(i > 10 ? "#" + tier(i) : "n"));
    assertThatThrownBy(() -> verifyElsewhere(custom)).hasMessageContaining("ByHashCode");
  }

  @Test
  void refusesARememberedHashOfAnotherJvm() {
    KeySamples samples = samples(HASHING, 1, i -> new Tuple2<>(i, new Remembering(Tier.PRO, 0)));
    verify(serializer, samples);
    assertThatThrownBy(() -> verifyElsewhere(samples)).hasMessageContaining("Remembering");
  }

  @Test
  void refusesEqualKeysThatWereBuiltWithDifferentHashes() {
    record Eager(String text, int hash) implements Serializable {
      @Override
      public boolean equals(Object other) {
        return other instanceof Eager that && that.text.equals(text);
      }

      @Override
      public int hashCode() {
        return hash;
      }
    }
    KeySamples first = samples(HASHING, 1, i -> new Eager("a", 1));
    verify(serializer, first, first);
    assertThatThrownBy(() -> verify(serializer, first, samples(HASHING, 1, i -> new Eager("a", 2))))
        .hasMessageContaining("Eager");
  }
}
