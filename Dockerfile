# Untested. See docs/hosting.md.
FROM python:3.12-slim
WORKDIR /app
COPY requirements/run.txt .
RUN pip install --no-cache-dir -r run.txt
COPY pyproject.toml README.md LICENSE ./
COPY src src
RUN pip install --no-cache-dir ".[postgres]" && useradd train && install -d -o train /data
USER train
VOLUME /data
ENV MEXICAN_TRAIN_HOST=0.0.0.0 MEXICAN_TRAIN_DB=sqlite:////data/games.sqlite3 NUMBA_CACHE_DIR=/data/cache
EXPOSE 8765
ENTRYPOINT ["mexican-train"]
CMD ["serve"]
