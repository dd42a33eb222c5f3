package dev.firesteel.monitoring.eventlog;

import dev.firesteel.monitoring.status.Redaction;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonFactory;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonGenerator;
import org.jspecify.annotations.Nullable;

/** Writes compact JSON objects, one a line, each with its event's name as the first key. */
final class JsonLines {
  private final JsonGenerator json;

  JsonLines(OutputStream sink) throws IOException {
    json = new JsonFactory().createGenerator(sink).setRootValueSeparator(null);
  }

  JsonLines event(String name) throws IOException {
    json.writeStartObject();
    return put("Event", name);
  }

  JsonLines object(String key) throws IOException {
    json.writeObjectFieldStart(key);
    return this;
  }

  /** Begins an object in an array. */
  JsonLines element() throws IOException {
    json.writeStartObject();
    return this;
  }

  JsonLines array(String key) throws IOException {
    json.writeArrayFieldStart(key);
    return this;
  }

  /** Ends the innermost array, object or event. */
  JsonLines end() throws IOException {
    if (json.getOutputContext().inArray()) {
      json.writeEndArray();
    } else {
      json.writeEndObject();
    }
    if (json.getOutputContext().inRoot()) {
      json.writeRaw('\n');
    }
    return this;
  }

  JsonLines put(String key, @Nullable String value) throws IOException {
    json.writeStringField(key, value == null ? null : Redaction.withoutPasswordsInUrls(value));
    return this;
  }

  JsonLines put(String key, long value) throws IOException {
    json.writeNumberField(key, value);
    return this;
  }

  JsonLines put(String key, boolean value) throws IOException {
    json.writeBooleanField(key, value);
    return this;
  }

  /** The values are numbers or strings. */
  JsonLines put(String key, List<?> values) throws IOException {
    array(key);
    for (Object value : values) {
      json.writeObject(value);
    }
    return end();
  }

  JsonLines put(String key, Map<String, String> values) throws IOException {
    object(key);
    for (Map.Entry<String, String> entry : values.entrySet()) {
      put(entry.getKey(), entry.getValue());
    }
    return end();
  }

  void flush() throws IOException {
    json.flush();
  }
}
