pragma solidity ^0.8.22;

library Slots {
    struct Word { address value; }
    function implementation() internal pure returns (Word storage word) {
        bytes32 at = bytes32(uint256(keccak256("lending.logic")) - 1);
        assembly { word.slot := at }
    }
}

contract MarketWithNoCheck {
    address private immutable logic = address(this);
    mapping(address => uint256) public supplied;

    modifier throughProxy() { require(address(this) != logic); _; }

    function supply() external payable { supplied[msg.sender] += msg.value; }

    function migrate(address code, bytes memory setUp) public throughProxy {
        Slots.implementation().value = code;
        (bool done, ) = code.delegatecall(setUp); // want delegatecall
        require(done);
    }
}

contract MarketWithGovernor {
    address private immutable logic = address(this);
    address public governor = msg.sender;

    modifier throughProxy() { require(address(this) != logic); _; }

    function migrate(address code, bytes memory setUp) public throughProxy {
        if (msg.sender != governor) revert();
        Slots.implementation().value = code;
        (bool done, ) = code.delegatecall(setUp);
        require(done);
    }
}

abstract contract MarketLeavingTheCheckToHeirs {
    address private immutable logic = address(this);
    address public adapter;

    function _mayMigrate() internal virtual;

    function migrate(address code, bytes memory setUp) public {
        require(address(this) != logic);
        _mayMigrate();
        Slots.implementation().value = code;
        (bool done, ) = code.delegatecall(setUp);
        require(done);
    }

    function setAdapter(address next) external { _mayMigrate(); adapter = next; }

    function relay(uint256 amount) external {
        (bool done, ) = adapter.delegatecall(abi.encodeWithSignature("relay(uint256)", amount));
        require(done);
    }
}

contract ModuleThatOnlyRunsDelegated {
    address private immutable module = address(this);
    uint256 public runs;

    function run(address code, bytes memory data) public {
        require(address(this) != module);
        (bool done, ) = code.delegatecall(data);
        require(done);
    }
}

contract WalletWhoseSingletonIsSetUp {
    uint256 public quorum;

    constructor() { quorum = 1; }

    function setUp(uint256 needed, address module, bytes calldata data) external {
        require(quorum == 0 && needed > 0);
        quorum = needed;
        (bool done, ) = module.delegatecall(data);
        require(done);
    }
}

contract WalletWhoseSingletonIsLocked {
    bool public ready = true;

    function setUp(address module, bytes calldata data) external {
        require(!ready);
        ready = true;
        (bool done, ) = module.delegatecall(data);
        require(done);
    }
}
