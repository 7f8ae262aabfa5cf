# cmake -DOPENSSL=openssl -DBITS=2048 -DSTEM=folder/rsa2048 -P make_key.cmake
# Writes a key, its modulus in hexadecimal, its public part and a batch of signatures. Build folders may share them, so
# a full set is kept.
if(EXISTS ${STEM}.public.der)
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
foreach(index RANGE 15)
  file(WRITE ${STEM}.message ${index})
  openssl(dgst -sha256 -sign ${STEM}.pem -out ${STEM}.${index}.sig ${STEM}.message)
endforeach()
openssl(pkey -in ${STEM}.pem -pubout -out ${STEM}.public.pem)
openssl(pkey -in ${STEM}.pem -pubout -outform DER -out ${STEM}.public.der)
