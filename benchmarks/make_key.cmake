# cmake -DOPENSSL=openssl -DBITS=2048 -DSTEM=folder/rsa2048 -P make_key.cmake
# Writes a key, its modulus in hexadecimal and one signature. Build folders may share them, so a full set is kept.
if(EXISTS ${STEM}.sig)
  return()
endif()

function(openssl)
  execute_process(COMMAND ${OPENSSL} ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  set(output "${output}" PARENT_SCOPE)
endfunction()

cmake_path(GET STEM PARENT_PATH folder)
file(MAKE_DIRECTORY ${folder})
openssl(genrsa -f4 -out ${STEM}.pem ${BITS})
openssl(pkcs8 -topk8 -nocrypt -in ${STEM}.pem -outform DER -out ${STEM}.der)
openssl(rsa -in ${STEM}.pem -noout -modulus)
string(REPLACE "Modulus=" "" output ${output})
file(WRITE ${STEM}.modulus ${output})
openssl(dgst -sha256 -sign ${STEM}.pem -out ${STEM}.sig ${STEM}.modulus)
