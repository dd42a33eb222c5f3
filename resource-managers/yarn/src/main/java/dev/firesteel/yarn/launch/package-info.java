/**
 * What the submitting side and the containers agree on: sizes, commands, credentials and messages.
 * It uses neither of the other two packages.
 */
package dev.firesteel.yarn.launch;
