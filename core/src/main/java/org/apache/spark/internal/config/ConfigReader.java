package org.apache.spark.internal.config;

import java.util.Map;
import scala.Option;

/** Gives a {@link ConfigEntry} the text of settings. */
public class ConfigReader {
  private final Map<String, String> settings;

  public ConfigReader(Map<String, String> settings) {
    this.settings = settings;
  }

  public Option<String> get(String key) {
    return Option.apply(settings.get(key));
  }

  /**
   * Returns the text as it is: here, as in the engine's own settings, a dollar sign means nothing.
   */
  public String substitute(String text) {
    return text;
  }
}
