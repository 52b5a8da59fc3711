// SPDX-License-Identifier: MIT
// Targets that the caller names, with and without a guard or a list.
pragma solidity ^0.8.24;

contract SwapRouter {
    struct Leg {
        address adapter;
        uint256 amount;
    }
    address public owner = msg.sender;
    mapping(address => bool) public listed;
    address[] public adapters;

    function list(address a) external {
        require(msg.sender == owner);
        listed[a] = true;
        adapters.push(a);
    }

    function swap(address a, uint256 amount) external {
        require(listed[a]);
        _swap(a, amount);
    }

    function swapAt(uint256 index, uint256 amount) external {
        _swap(adapters[index], amount);
    }

    function swapVia(address a, address b, uint256 amount) external {
        require(listed[a]);
        _swap(b, amount); // want delegatecall
    }

    function route(Leg[] calldata legs) external {
        for (uint256 i; i < legs.length; ++i) {
            if (!listed[legs[i].adapter]) revert();
            _swap(legs[i].adapter, legs[i].amount);
        }
    }

    function path(Leg[] calldata legs) external {
        for (uint256 i; i < legs.length; ++i) {
            if (legs[i].amount == 0) revert();
            _swap(legs[i].adapter, legs[i].amount); // want delegatecall
        }
    }

    function swapOr(address a, uint256 amount) external {
        _swap(a == address(0) ? adapters[0] : a, amount); // want delegatecall
    }

    function _swap(address a, uint256 amount) private {
        (bool ok, ) = a.delegatecall(abi.encodeWithSignature("swap(uint256)", amount));
        require(ok);
    }
}

contract Crystal {
    address public owner = msg.sender;
    bool public paused;
    mapping(bytes4 => address) public facets;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event Cut(address facet);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    modifier whenNotPaused() {
        require(!paused, "paused");
        _;
    }

    function changeOwner(address next) public onlyOwner {
        require(next != address(0));
        emit OwnerChanged(owner, next);
        owner = next;
    }

    function setPaused(bool state) external onlyOwner {
        paused = state;
        emit PauseChanged(state);
    }

    function _authorise() internal view {
        require(msg.sender == owner, "owner");
    }

    function cut(address facet, bytes4[] calldata selectors, address init, bytes calldata data) external {
        _authorise();
        for (uint256 i; i < selectors.length; i++) {
            facets[selectors[i]] = facet;
        }
        if (init != address(0)) {
            (bool ok, ) = init.delegatecall(data);
            require(ok, "init");
        }
        emit Cut(facet);
    }

    fallback(bytes calldata input) external payable returns (bytes memory) {
        address facet = facets[msg.sig];
        require(facet != address(0), "selector");
        (bool ok, bytes memory out) = facet.delegatecall(input);
        require(ok, "facet");
        return out;
    }
}

contract Recipe {
    address private immutable self = address(this);

    modifier delegated() {
        require(address(this) != self, "direct");
        _;
    }

    function cook(address to, bytes calldata data) external delegated {
        (bool ok, ) = to.delegatecall(data);
        require(ok);
    }

    function serve(address to, bytes calldata data) external {
        require(address(this) == self, "indirect");
        (bool ok, ) = to.delegatecall(data); // want delegatecall
        require(ok);
    }
}

library Scripts {
    function play(address to, bytes memory data) public {
        (bool ok, ) = to.delegatecall(data);
        require(ok);
    }
}

contract Lens {
    error Result(bool ok, bytes data);

    function simulate(address to, bytes calldata data) external {
        (bool ok, bytes memory out) = to.delegatecall(data);
        revert Result(ok, out);
    }

    function preview(address to, bytes calldata data) external {
        (bool ok, bytes memory out) = to.delegatecall(data); // want delegatecall
        if (!ok) revert Result(ok, out);
    }

    function probe(address to, bytes memory data) external {
        assembly {
            let ok := delegatecall(gas(), to, add(data, 32), mload(data), 0, 0)
            mstore(0, ok)
            returndatacopy(32, 0, returndatasize())
            revert(0, add(32, returndatasize()))
        }
    }

    function trace(address to, bytes memory data) external {
        assembly {
            let ok := delegatecall(gas(), to, add(data, 32), mload(data), 0, 0) // want delegatecall
            mstore(0, ok)
            returndatacopy(32, 0, returndatasize())
            return(0, add(32, returndatasize()))
        }
    }

    function measure(address to, bytes calldata data) external {
        (, bytes memory out) = to.delegatecall(data);
        _raise(out);
    }

    function _raise(bytes memory out) private pure {
        assembly {
            revert(add(out, 32), mload(out))
        }
    }
}

contract Council {
    mapping(address => bool) public member;
    mapping(bytes32 => uint256) public votes;
    mapping(bytes32 => mapping(address => bool)) public voted;

    constructor(address[] memory people) {
        for (uint256 i; i < people.length; i++) member[people[i]] = true;
    }

    function approve(bytes32 id) external {
        require(member[msg.sender] && !voted[id][msg.sender]);
        voted[id][msg.sender] = true;
        votes[id]++;
    }

    function enact(address to, bytes calldata data) external {
        bytes32 id = keccak256(abi.encode(to, data));
        require(votes[id] >= 3);
        delete votes[id];
        (bool ok, ) = to.delegatecall(data);
        require(ok);
    }
}
