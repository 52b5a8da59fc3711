pragma solidity ^0.8.19;

interface IERC20 {
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IMessenger {
    function send(bytes calldata message) external payable;
}

// A contract may not own the same address on the other chain, so it has to name a recipient.
contract Gateway {
    IMessenger public messenger;
    mapping(address => uint256) public locked;

    modifier onlyAccounts() {
        require(msg.sender.code.length == 0);
        _;
    }

    function send(address token, uint256 amount) external onlyAccounts { _send(token, msg.sender, amount); }

    function sendTo(address token, address to, uint256 amount) external { _send(token, to, amount); }

    function sendEther() external payable {
        if (msg.sender.code.length > 0) revert();
        _sendEther(msg.sender);
    }

    function sendEtherTo(address to) external payable { _sendEther(to); }

    function _send(address token, address to, uint256 amount) private {
        IERC20(token).transferFrom(msg.sender, address(this), amount);
        locked[token] += amount;
        messenger.send(abi.encode(token, to, amount));
    }

    function _sendEther(address to) private { messenger.send{value: msg.value}(abi.encode(to)); }
}

contract Names {
    mapping(bytes32 => address) public holder;

    function give(bytes32 name, address to) external {
        require(to.code.length == 0);
        _give(name, to);
    }

    function giveEvenToAContract(bytes32 name, address to) external { _give(name, to); }

    function register(bytes32 name) external {
        require(holder[name] == address(0));
        holder[name] = msg.sender;
    }

    function _give(bytes32 name, address to) private {
        require(holder[name] == msg.sender);
        holder[name] = to;
    }
}

contract Inbox {
    IMessenger public messenger;
    uint256 public sent;

    function hasCode(address account) private view returns (bool) {
        uint256 size;
        assembly { size := extcodesize(account) }
        return size > 0;
    }

    receive() external payable {
        require(!hasCode(msg.sender));
        _post(msg.sender);
    }

    function post(address to) external payable { _post(to); }

    function _post(address to) private { messenger.send{value: msg.value}(abi.encode(++sent, to)); }
}

// The only other way in is the owner's, so the test is what keeps contracts out.
contract FreeMint {
    address public immutable owner = msg.sender;
    mapping(address => uint256) public minted;

    function mint() external {
        require(msg.sender.code.length == 0); // want deployment-address
        _mint(msg.sender);
    }

    function gift(address to) external {
        require(msg.sender == owner);
        _mint(to);
    }

    function _mint(address to) private {
        require(minted[to] == 0);
        minted[to] = 1;
    }
}

abstract contract CollectibleGateway {
    function send(address collection, uint256 id) external {
        require(msg.sender.code.length == 0);
        _start(collection, msg.sender, id);
    }

    function sendTo(address collection, address to, uint256 id) external { _start(collection, to, id); }

    function _start(address collection, address to, uint256 id) internal virtual;
}

contract Withdrawals {
    mapping(address => uint256) public balance;
    IMessenger public messenger;

    function withdraw(uint256 amount) external {
        if (msg.sender.code.length != 0) revert();
        withdrawTo(msg.sender, amount);
    }

    function withdrawTo(address to, uint256 amount) public {
        balance[msg.sender] -= amount;
        messenger.send(abi.encode(to, amount));
    }
}
