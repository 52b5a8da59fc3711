pragma solidity ^0.8.20;

contract Runner {
    function run(address code, bytes calldata input) external {
        (bool done, ) = code.delegatecall(input); // want delegatecall
        require(done);
    }

    function runPacked(bytes calldata packed) external {
        (address code, bytes memory input) = abi.decode(packed, (address, bytes));
        (bool done, ) = code.delegatecall(input); // want delegatecall
        require(done);
    }
}

contract OpenModule {
    address module;

    function plug(address next) external {
        module = next;
    }

    function poke() external {
        (bool done, ) = module.delegatecall(abi.encodeWithSignature("poke()")); // want delegatecall
        require(done);
    }
}

contract Governed {
    address governor = msg.sender;
    address module;

    modifier governed() {
        require(msg.sender == governor);
        _;
    }

    function plug(address next) external governed {
        module = next;
    }

    function run(address code, bytes calldata input) external governed {
        (bool done, ) = code.delegatecall(input);
        require(done);
    }

    fallback() external {
        (bool done, ) = module.delegatecall(msg.data);
        require(done);
    }
}

contract Batch {
    function batch(bytes[] calldata calls) external {
        for (uint256 i; i < calls.length; i++) {
            (bool done, ) = address(this).delegatecall(calls[i]);
            require(done);
        }
    }
}
