package dev.firesteel.common;

import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;

/** Immutable keys and values, read through typed {@link Setting}s. */
@Public
public final class Settings {
  private final Map<String, String> values;

  private Settings(TreeMap<String, String> values) {
    this.values = Collections.unmodifiableMap(values);
  }

  public static Settings empty() {
    return new Settings(new TreeMap<>());
  }

  public static Settings of(Map<String, String> values) {
    return new Settings(new TreeMap<>(values));
  }

  /** The system properties whose names start with {@code spark.}. */
  public static Settings fromSystemProperties() {
    TreeMap<String, String> values = new TreeMap<>();
    Properties properties = (Properties) System.getProperties().clone();
    for (String key : properties.stringPropertyNames()) {
      if (key.startsWith("spark.")) {
        values.put(key, properties.getProperty(key));
      }
    }
    return new Settings(values);
  }

  /** Throws {@link IllegalArgumentException} if the value does not fit the setting's grammar. */
  public <T> T get(Setting<T> setting) {
    return setting.readFrom(values);
  }

  /** Whether the setting's own key, or another name of it, is set. */
  public boolean contains(Setting<?> setting) {
    return values.containsKey(setting.keyIn(values));
  }

  public Optional<String> raw(String key) {
    return Optional.ofNullable(values.get(key));
  }

  public Settings with(String key, String value) {
    TreeMap<String, String> changed = new TreeMap<>(values);
    changed.put(key, Objects.requireNonNull(value, key));
    return new Settings(changed);
  }

  /** Everything, secrets included, in the order of the keys. */
  public Map<String, String> asMap() {
    return values;
  }

  /** The entries whose keys start with the prefix, with the prefix taken off. */
  public Map<String, String> withPrefix(String prefix) {
    Map<String, String> matches = new TreeMap<>();
    for (Map.Entry<String, String> entry : values.entrySet()) {
      if (entry.getKey().startsWith(prefix)) {
        matches.put(entry.getKey().substring(prefix.length()), entry.getValue());
      }
    }
    return Collections.unmodifiableMap(matches);
  }

  /** Shows keys only, since a value may be a secret. */
  @Override
  public String toString() {
    return "Settings" + values.keySet();
  }
}
