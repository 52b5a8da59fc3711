// SPDX-License-Identifier: MIT
// Flaws and safe twins of several kinds, as Solidity 0.5 has them.
pragma solidity ^0.5.17;

interface IRegistry {
    function lookup(bytes32 key) external view returns (address);
}

contract ModuleHost {
    address public owner = msg.sender;
    bool public paused;
    uint256 public feeBps = 30;
    address public treasury = msg.sender;
    IRegistry registry;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event FeeChanged(address treasury, uint256 bps);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    modifier whenNotPaused() {
        require(!paused, "paused");
        _;
    }

    constructor(IRegistry first) public {
        registry = first;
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

    function setFee(address to, uint256 bps) external onlyOwner {
        require(to != address(0) && bps <= 500, "bad fee");
        treasury = to;
        feeBps = bps;
        emit FeeChanged(to, bps);
    }

    function refresh(IRegistry source) external whenNotPaused {
        address module = source.lookup("sync");
        (bool ok, ) = module.delegatecall(abi.encodeWithSignature("sync()")); // want delegatecall
        require(ok);
    }

    function sync() external whenNotPaused {
        address module = registry.lookup("sync");
        (bool ok, ) = module.delegatecall(abi.encodeWithSignature("sync()"));
        require(ok);
    }

    function fire(address target, bytes memory data) public {
        assembly {
            let ok := delegatecall(sub(gas, 5000), target, add(data, 32), mload(data), 0, 0) // want delegatecall
            if iszero(ok) {
                revert(0, 0)
            }
        }
    }

    function launch(address target, bytes memory data) public onlyOwner {
        assembly {
            let ok := delegatecall(sub(gas, 5000), target, add(data, 32), mload(data), 0, 0)
            if iszero(ok) {
                revert(0, 0)
            }
        }
    }

    function chain(address[] calldata steps) external {
        require(msg.sender == owner || steps.length < 4);
        for (uint256 i = 0; i < steps.length; i++) {
            (bool ok, ) = steps[i].delegatecall(abi.encodeWithSignature("step(uint256)", i)); // want delegatecall
            require(ok);
        }
    }

    function sequence(address[] calldata steps) external {
        require(msg.sender == owner && steps.length < 4);
        for (uint256 i = 0; i < steps.length; i++) {
            (bool ok, ) = steps[i].delegatecall(abi.encodeWithSignature("step(uint256)", i));
            require(ok);
        }
    }
}
