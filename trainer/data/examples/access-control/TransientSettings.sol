pragma solidity ^0.8.28;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
}

// A payer names a token, sends it, and is credited with what arrived since.
contract Till {
    address owner = msg.sender;
    bool closed;
    IERC20 transient counted;
    uint256 transient opening;
    mapping(address => mapping(IERC20 => uint256)) credit;

    function close() external { require(msg.sender == owner); closed = true; }

    function count(IERC20 token) external {
        counted = token;
        opening = token.balanceOf(address(this));
    }

    function book() external {
        require(!closed);
        credit[msg.sender][counted] += counted.balanceOf(address(this)) - opening;
        counted = IERC20(address(0));
    }

    function withdraw(IERC20 token, uint256 amount) external {
        credit[msg.sender][token] -= amount;
        require(token.transfer(msg.sender, amount));
    }
}

contract Converter {
    address owner = msg.sender;
    bool closed;

    function close() external { require(msg.sender == owner); closed = true; }

    function expect(address token) external {
        uint256 held = IERC20(token).balanceOf(address(this));
        assembly {
            tstore(1, token)
            tstore(2, held)
        }
    }

    function returnSurplus() external {
        require(!closed);
        address token;
        uint256 held;
        assembly {
            token := tload(1)
            held := tload(2)
            tstore(1, 0)
        }
        require(IERC20(token).transfer(msg.sender, IERC20(token).balanceOf(address(this)) - held));
    }
}

// A choice that lasts for one transaction affects only the caller's own withdrawal.
contract Wallets {
    address owner = msg.sender;
    bool closed;
    IERC20 transient chosen;
    mapping(address => mapping(IERC20 => uint256)) held;

    function close() external { require(msg.sender == owner); closed = true; }

    function choose(IERC20 token) external { chosen = token; }

    function withdraw(uint256 amount) external {
        require(!closed);
        held[msg.sender][chosen] -= amount;
        require(chosen.transfer(msg.sender, amount));
    }
}

// One transaction is long enough to set a price and to sell at it.
contract Desk {
    address owner = msg.sender;
    uint256 transient price;
    mapping(address => uint256) units;

    function quote(uint256 next) external { require(msg.sender == owner); price = next; }

    function requote(uint256 next) external { price = next; } // want access-control

    function sell(uint256 amount) external {
        units[msg.sender] -= amount;
        payable(msg.sender).transfer(amount * price);
    }
}
