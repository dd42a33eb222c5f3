package dev.firesteel.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class SettingsTest {
  private static <T> T read(Setting<T> setting, String text) {
    return Settings.of(Map.of(setting.key(), text)).get(setting);
  }

  @Test
  void readsEachTypeAsPeopleWriteIt() {
    assertThat(read(Setting.integer("k", 1), " 42\r")).isEqualTo(42);
    assertThat(read(Setting.decimal("k", 1), "0.5 ")).isEqualTo(0.5);
    assertThat(read(Setting.bool("k", false), " TRUE")).isTrue();
    assertThat(read(Setting.list("k"), "a, b c ,,d,")).containsExactly("a", "b c", "d");
    assertThat(read(Setting.size("k", "1g", ByteUnit.MiB), "2")).isEqualTo(2L << 20);
    assertThat(read(Setting.choice("k", TimeUnit.DAYS), "hours")).isEqualTo(TimeUnit.HOURS);
    assertThat(read(Setting.optionalInteger("k").atLeast(3), "3")).contains(3);
  }

  @Test
  void anUnsetKeyHasItsDefault() {
    assertThat(Settings.empty().get(Setting.size("k", "1k", ByteUnit.BYTE))).isEqualTo(1024);
    assertThat(Settings.empty().get(Setting.optionalString("k"))).isEmpty();
    assertThat(Settings.empty().get(Setting.list("k"))).isEmpty();
  }

  @Test
  void aBadValueNamesTheKeyTheValueAndTheGrammar() {
    assertThatThrownBy(() -> read(Setting.bool("spark.x", true), "yes"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage("spark.x cannot be 'yes'. Give true or false.");
    assertThatThrownBy(() -> read(Setting.integer("spark.x", 1), "1k"))
        .isInstanceOf(NumberFormatException.class)
        .hasMessageContainingAll("spark.x", "'1k'", "whole number");
    assertThatThrownBy(() -> read(Setting.decimal("spark.x", 1), "NaN"))
        .hasMessageContaining("'NaN'");
    assertThatThrownBy(() -> read(Setting.choice("spark.x", ByteUnit.BYTE), "bit"))
        .hasMessageContaining("[BYTE, KiB");
    assertThatThrownBy(
            () -> read(Setting.duration("spark.x", "1s", TimeUnit.SECONDS).atLeast(1), "0"))
        .hasMessageEndingWith("at least 1ms.");
  }

  @Test
  void fallsBackOnlyWhileItsOwnKeyIsUnset() {
    Setting<Integer> special = Setting.integer("special", 1).orElse(Setting.integer("general", 2));

    assertThat(Settings.empty().get(special)).isEqualTo(2);
    assertThat(Settings.empty().with("general", "3").get(special)).isEqualTo(3);
    assertThat(Settings.of(Map.of("general", "3", "special", "4")).get(special)).isEqualTo(4);
    assertThat(special.defaultText()).isEqualTo("general");
  }

  @Test
  void neverChanges() {
    Map<String, String> source = new HashMap<>(Map.of("a.x", "1", "b", "2"));
    Settings settings = Settings.of(source);
    source.clear();

    assertThat(settings.with("a.y", "3").withPrefix("a.")).isEqualTo(Map.of("x", "1", "y", "3"));
    assertThat(settings.asMap()).isUnmodifiable().isEqualTo(Map.of("a.x", "1", "b", "2"));
  }

  @Test
  void anAlternateNameCountsWhileTheKeyIsUnset() {
    Setting<Integer> setting = Setting.integer("new", 1).alsoNamed("old").atLeast(0);
    Settings old = Settings.of(Map.of("old", "2"));

    assertThat(old.get(setting)).isEqualTo(2);
    assertThat(old.contains(setting)).isTrue();
    assertThat(old.with("new", "3").get(setting)).isEqualTo(3);
    assertThatThrownBy(() -> old.with("old", "-1").get(setting))
        .hasMessageStartingWith("old cannot");
  }
}
