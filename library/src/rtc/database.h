// A thin owner of an SQLite connection. Every failure throws DatabaseError.
#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.h"

struct sqlite3;

namespace splitfft {

class DatabaseError : public Error {
  public:
    DatabaseError(const std::string& sentence, bool corrupt) : Error(sentence), corrupt_(corrupt) {}
    bool corrupt() const { return corrupt_; }

  private:
    bool corrupt_;
};

// Held for every use of SQLite, and by a thread that forks. So a child inherits no transaction, no file lock and none
// of SQLite's own mutexes, and can go on using its connections.
class DatabaseLock {
  public:
    DatabaseLock();
    DatabaseLock(const DatabaseLock&) = delete;
    ~DatabaseLock();
};

class Database {
  public:
    enum class Access { read, write };
    using Row = std::vector<std::string>;

    // Empty, in memory.
    Database();
    Database(const std::string& path, Access access);
    Database(const Database&) = delete;
    ~Database();

    // Reads these bytes from now on, in place.
    void view(std::string_view image);
    std::string image() const;
    // Empties it, however damaged it is.
    void reset();

    // One statement. `texts` and then `blobs` are bound to its parameters.
    std::vector<Row> run(const char* sql, std::initializer_list<std::string_view> texts = {},
                         std::initializer_list<std::string_view> blobs = {}) const;
    long long number(const char* sql) const;
    void transaction(const std::function<void()>& body);

  private:
    void check(int status) const;

    sqlite3* connection_ = nullptr;
};

}  // namespace splitfft
