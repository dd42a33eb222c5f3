package dev.firesteel.dev;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import dev.firesteel.common.Setting;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Keeps the files that list the settings equal to the declarations, or rewrites them if asked. */
class SettingsPagesTest {
  private static final String INTRODUCTION =
      """
      <!-- Written by dev/bin/update-settings from the Setting declarations in the code. -->
      # Configuration

      These are all the `spark.*` keys that Firesteel reads. Any other key is kept for the program to read, and is named
      in one warning when a context starts. Set a key with `SparkConf.set`, a `-D` option, or one of the ways of
      [spark-submit](spark-submit.md).

      A size is a whole number with `b`, `k`, `m`, `g`, `t` or `p`, in powers of 1024. A time is a whole number with `us`,
      `ms`, `s`, `m`, `min`, `h` or `d`. A default that is a key stands for that key's value.

      | Key | Default | Meaning |
      | --- | --- | --- |
      """;

  private static final List<Setting<?>> DECLARED = new ArrayList<>();

  @BeforeAll
  static void findDeclarations() throws IllegalAccessException {
    for (JavaClass type : ProductClasses.ALL) {
      for (JavaField field : type.getFields()) {
        if (field.getRawType().isEquivalentTo(Setting.class)
            && (field.getModifiers().contains(JavaModifier.STATIC) || type.isEnum())) {
          Field declaration = field.reflect();
          declaration.setAccessible(true);
          Object[] owners =
              Modifier.isStatic(declaration.getModifiers())
                  ? new Object[1]
                  : type.reflect().getEnumConstants();
          for (Object owner : owners) {
            DECLARED.add((Setting<?>) declaration.get(owner));
          }
        }
      }
    }
    DECLARED.sort(Comparator.comparing(Setting::key));
  }

  @Test
  void eachKeyIsDeclaredOnceAndDescribed() {
    assertThat(keys()).doesNotHaveDuplicates();
    assertThat(DECLARED).noneMatch(setting -> setting.description().isBlank());
  }

  @Test
  void theKnownKeysAreUpToDate() throws IOException {
    expect(
        "core/src/main/resources/dev/firesteel/core/env/known-keys.txt",
        keys().map(key -> key + "\n").collect(joining()));
  }

  @Test
  void theConfigurationPageIsUpToDate() throws IOException {
    expect(
        "docs/configuration.md",
        INTRODUCTION + DECLARED.stream().map(SettingsPagesTest::row).collect(joining()));
  }

  private static Stream<String> keys() {
    return DECLARED.stream()
        .flatMap(
            setting -> Stream.concat(Stream.of(setting.key()), setting.alternateKeys().stream()))
        .sorted();
  }

  private static String row(Setting<?> setting) {
    String alternates =
        setting.alternateKeys().isEmpty()
            ? ""
            : setting.alternateKeys().stream().collect(joining("` or `", " Also named `", "`."));
    String defaultText = setting.defaultText().isEmpty() ? "" : "`" + setting.defaultText() + "`";
    return "| `%s` | %s | %s |\n"
        .formatted(
            setting.key(), defaultText, setting.description().replace("|", "\\|") + alternates);
  }

  private static void expect(String name, String content) throws IOException {
    Path file = Project.ROOT.resolve(name);
    if (System.getenv("UPDATE_SETTINGS") != null) {
      Files.writeString(file, content);
    }
    assertThat(file)
        .as("%s is stale: run dev/bin/update-settings", name)
        .usingCharset("UTF-8")
        .hasContent(content);
  }
}
