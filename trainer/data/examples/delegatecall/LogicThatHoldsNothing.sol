pragma solidity ^0.8.24;

// These run by delegatecall on a proxy's storage. Whoever calls the deployed copy finds nothing in it, and cannot destroy it.

library Gem {
    struct Layout { mapping(bytes4 => address) facets; }

    function layout() internal pure returns (Layout storage stored) { assembly { stored.slot := 0x9e3 } }
    function initialise(address initialiser, bytes memory input) internal {
        require(initialiser.code.length > 0);
        (bool ok, ) = initialiser.delegatecall(input);
        require(ok);
    }
}

contract ManyInitialisers {
    function runAll(address[] calldata initialisers, bytes[] calldata inputs) external {
        for (uint256 i; i < initialisers.length; i++) {
            Gem.initialise(initialisers[i], inputs[i]); // want delegatecall note
        }
    }
}

contract OneInitialiser {
    function run(address initialiser, bytes calldata input) external {
        Gem.initialise(initialiser, input); // want delegatecall note
    }
}

interface IOwned { function transferOwnership(address next) external; }

contract Bootstrap {
    function install(address feature, address owner) external {
        (bool ok, ) = feature.delegatecall(abi.encodeWithSignature("install()")); // want delegatecall note
        require(ok);
        IOwned(address(this)).transferOwnership(owner);
    }
}

// The same code in a contract with something to lose.
contract MigratingTill {
    address owner = msg.sender;

    function empty() external { require(msg.sender == owner); payable(owner).transfer(address(this).balance); }
    function migrate(address step, bytes calldata input) external {
        Gem.initialise(step, input); // want delegatecall
    }
    receive() external payable {}
}
