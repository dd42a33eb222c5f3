package dev.firesteel.core.files;

import dev.firesteel.core.io.CheckpointWriter;
import dev.firesteel.core.io.LineWriter;
import dev.firesteel.core.io.ObjectFileWriter;
import dev.firesteel.core.io.PartWriter;
import dev.firesteel.core.lineage.TaskServices;
import java.io.IOException;
import java.io.OutputStream;

/** The kinds of file that tasks write. */
enum PartFormat {
  LINES,
  JAVA_OBJECTS,
  CHECKPOINT;

  PartWriter newWriter(OutputStream sink, TaskServices services) throws IOException {
    return switch (this) {
      case LINES -> new LineWriter(sink, services.settings());
      case JAVA_OBJECTS -> new ObjectFileWriter(sink);
      case CHECKPOINT -> new CheckpointWriter(sink, services.serializer());
    };
  }
}
