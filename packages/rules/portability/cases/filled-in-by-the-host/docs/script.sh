echo !`date` $1
