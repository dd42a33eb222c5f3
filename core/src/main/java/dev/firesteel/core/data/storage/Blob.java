package dev.firesteel.core.data.storage;

import dev.firesteel.core.data.compression.Payload;
import dev.firesteel.core.data.memory.StoredBytes;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Named bytes that other processes may read. */
sealed interface Blob {
  long size() throws IOException;

  boolean isInMemory();

  Payload payload();

  InputStream open() throws IOException;

  void release();

  /** Owns one reference to the bytes. */
  record Stored(StoredBytes bytes) implements Blob {
    @Override
    public long size() {
      return bytes.size();
    }

    @Override
    public boolean isInMemory() {
      return bytes.isInMemory();
    }

    @Override
    public Payload payload() {
      return bytes.payload();
    }

    @Override
    public InputStream open() throws IOException {
      return bytes.open();
    }

    @Override
    public void release() {
      bytes.release();
    }
  }

  /** A file that belongs to someone else, who must not change it. */
  record InFile(Path file) implements Blob {
    @Override
    public long size() throws IOException {
      return Files.size(file);
    }

    @Override
    public boolean isInMemory() {
      return false;
    }

    @Override
    public Payload payload() {
      return Payload.OTHER;
    }

    @Override
    public InputStream open() throws IOException {
      return new FileInputStream(file.toFile());
    }

    @Override
    public void release() {}
  }
}
